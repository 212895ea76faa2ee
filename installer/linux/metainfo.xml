<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$APP_ID</id>
  <name>$NAME</name>
  <summary>$SUMMARY</summary>
  <developer_name>$PUBLISHER</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Keeps the characters, NPCs and scenes of a tabletop campaign. It shows the exact odds before each
      roll, explains each number, and takes real dice as readily as its own. It is an unofficial aid.
    </p>
  </description>
  <launchable type="desktop-id">$PACKAGE.desktop</launchable>
  <provides>
    <binary>starguild</binary>
    <mediatype>$MIME_TYPE</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$VERSION" date="$DATE"/>
  </releases>
</component>
