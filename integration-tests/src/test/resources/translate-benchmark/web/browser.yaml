definitions:
  - parameters:
      - {name: agent, type: string}
    returns: string
    sql:
      trino: |
        CASE WHEN agent LIKE '%Edg/%' THEN 'Edge' WHEN regexp_like(agent, 'Chrom(e|ium)/\d+') THEN 'Chrome'
          WHEN position('Firefox' IN agent) > 0 THEN 'Firefox' ELSE 'Other' END
