"""The two engines that run compiled rules, and what they share."""
