definitions:
  - parameters:
      - {name: lat1, type: double}
      - {name: lon1, type: double}
      - {name: lat2, type: double}
      - {name: lon2, type: double}
    returns: double
    sql:
      spark: |
        2 * 6371 * asin(sqrt(pow(sin(radians(lat2 - lat1) / 2), 2)
          + cos(radians(lat1)) * cos(radians(lat2)) * pow(sin(radians(lon2 - lon1) / 2), 2)))
