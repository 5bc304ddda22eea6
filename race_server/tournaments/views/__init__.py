"""A tournament as it is shown. No deal, salt or link is ever read here."""
