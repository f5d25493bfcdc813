<?xml version="1.0" encoding="UTF-8"?>
<!-- Empty: a sitemap needs the address that the site is served from. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
