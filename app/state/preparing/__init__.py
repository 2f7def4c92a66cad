"""The pitfalls of preparing data, each as a before and an after."""
