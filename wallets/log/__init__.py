"""The ledger as a transparency log. docs/fairness.md says what it proves, and gives the formats."""
