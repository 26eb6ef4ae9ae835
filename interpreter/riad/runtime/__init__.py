"""Runs compiled rules: from decision to decision, with views, logs and samples."""
