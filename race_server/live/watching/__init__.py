"""What watching stores and works out: crowds, the live list, chat, analysis and overlays."""
