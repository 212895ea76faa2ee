<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="$MIME_TYPE">
    <comment>$FILE_KIND</comment>
    <sub-class-of type="application/json"/>
    <icon name="$PACKAGE"/>
    <glob pattern="*.$EXTENSION"/>
  </mime-type>
</mime-info>
