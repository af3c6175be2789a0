"""The yardstick: a discord.py bot whose one command does nothing but answer."""

import os

import discord

if __name__ == "__main__":
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))

    @discord.app_commands.CommandTree(client).command()
    async def noop(interaction: discord.Interaction) -> None:
        await interaction.response.send_message("ok")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
