fields:
  home town: text
