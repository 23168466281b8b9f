doc: The great-circle distance in kilometres between two points given in degrees, to the metre.
definitions:
  - parameters:
      - {name: lat1, type: double}
      - {name: lon1, type: double}
      - {name: lat2, type: double}
      - {name: lon2, type: double}
    returns: double
    deterministic: true
    sql: |
      -- The haversine formula, on a sphere of the Earth's mean radius.
      round(2 * 6371 * asin(sqrt(
        power(sin(radians(lat2 - lat1) / 2), 2)
        + cos(radians(lat1)) * cos(radians(lat2)) * power(sin(radians(lon2 - lon1) / 2), 2))), 3)
    tests:
      - {name: from the equator to a pole, args: ["0", "0", "90", "0"], expect: "10007.543"}
