"""The ledger as a transparency log. docs/log.md says what it proves, and gives the formats."""
