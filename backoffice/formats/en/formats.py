DATETIME_FORMAT = "Y-m-d H:i:s e"  # Seconds are shown because they can matter in a dispute.
DATE_FORMAT = "Y-m-d"
