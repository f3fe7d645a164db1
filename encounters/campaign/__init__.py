"""A campaign folder and the party's ledger, derived from logs."""
