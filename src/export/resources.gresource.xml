<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/export">
    <file>page.css</file>
    <file>svg.js</file>
  </gresource>
</gresources>
