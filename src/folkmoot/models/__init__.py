"""The only provider SDKs and model runtimes."""
