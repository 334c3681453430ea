"""The only importer of the MCP libraries."""
