"""What whoever runs the bot meets: its settings, its checks, its log and its process."""
