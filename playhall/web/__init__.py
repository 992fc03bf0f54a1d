"""What every HTTP answer shares: headers, refusals, page context, health and the API viewer."""
