"""What messages look like. Each function is pure: state and `Words` in, components out."""
