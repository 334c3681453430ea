"""Search by meaning. Only `encoder`, `vectors` and `building` import the optional packages."""
