<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/tailfire/Tailfire">
    <file>style.css</file>
    <file>graph/graph-menu.ui</file>
    <file>graph/graphs.ui</file>
    <file>graph/side-heading.ui</file>
    <file>gtk/help-overlay.ui</file>
    <file>option-dialog.ui</file>
    <file>page.ui</file>
    <file>panes/band-editor.ui</file>
    <file>panes/details-pane.ui</file>
    <file>panes/difference-bar.ui</file>
    <file>panes/percentile-pane.ui</file>
    <file>panes/root-chooser.ui</file>
    <file>panes/text-item.ui</file>
    <file>panes/thread-item.ui</file>
    <file>panes/threads-pane.ui</file>
    <file>preferences.ui</file>
    <file>search-bar.ui</file>
    <file>status-line.ui</file>
    <file>toolbar.ui</file>
    <file>warning-bar.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire">
    <file>examples/hotrod.json.gz</file>
    <file>examples/shop.hpl.gz</file>
    <file>examples/shop.perf.txt.gz</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/icons/scalable/apps">
    <file alias="io.github.tailfire.Tailfire.svg">icons/io.github.tailfire.Tailfire.svg</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/icons/scalable/actions">
    <file alias="histogram-symbolic.svg">icons/histogram-symbolic.svg</file>
  </gresource>
</gresources>
