"""Runs on a release's own code: plays a short history, and writes down what it leaves."""
