"""The one door through which both front ends reach a campaign."""
