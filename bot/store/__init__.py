"""The database: schema, ledger and queries. The only package that writes SQL."""
