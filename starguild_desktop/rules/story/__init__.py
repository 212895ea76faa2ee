"""What a campaign remembers: its cast, its pages, its running order and its evenings."""
