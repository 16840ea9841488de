DATETIME_FORMAT = "Y-m-d H:i:s e"  # A dispute can turn on the second.
DATE_FORMAT = "Y-m-d"
