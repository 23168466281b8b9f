definitions:
  - parameters:
      - {name: name, type: string}
    returns: struct<given:string,family:string>
    sql:
      spark: |
        named_struct('given', text.blank_to_null(split(name, ' ')[0]), 'family', element_at(split(name, ' '), -1))
