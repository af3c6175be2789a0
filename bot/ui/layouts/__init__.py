"""What each message looks like. Layouts are pure: state in, components out."""
