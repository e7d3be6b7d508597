"""What forms and tables have besides text: rules, check boxes and combs."""
