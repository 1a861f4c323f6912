<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/tailfire/Tailfire">
    <file>style.css</file>
    <file>canvas/frame-menu.ui</file>
    <file>graph/graphs.ui</file>
    <file>graph/side-heading.ui</file>
    <file>gtk/help-overlay.ui</file>
    <file>live/jaeger-dialog.ui</file>
    <file>live/live-bar.ui</file>
    <file>live/record-dialog.ui</file>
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
    <file>tables/source-pane.ui</file>
    <file>tables/table.ui</file>
    <file>tables/tables-pane.ui</file>
    <file>toolbar.ui</file>
    <file>warning-bar.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire">
    <file>examples/build/cart.json.gz</file>
    <file>examples/build/catalog.json.gz</file>
    <file>examples/build/invoice.json.gz</file>
    <file>examples/build/log.json.gz</file>
    <file>examples/build/main.json.gz</file>
    <file>examples/build/money.json.gz</file>
    <file>examples/build/order.json.gz</file>
    <file>examples/build/report.json.gz</file>
    <file>examples/build/search.json.gz</file>
    <file>examples/build/stock.json.gz</file>
    <file>examples/build/tax.json.gz</file>
    <file>examples/build/user.json.gz</file>
    <file>examples/frames.json.gz</file>
    <file>examples/hotrod.json.gz</file>
    <file>examples/shop.hpl.gz</file>
    <file>examples/shop.perf.txt.gz</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/icons/scalable/apps">
    <file alias="io.github.tailfire.Tailfire.svg">icons/io.github.tailfire.Tailfire.svg</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/icons/scalable/actions">
    <file alias="histogram-symbolic.svg">icons/histogram-symbolic.svg</file>
    <file alias="table-symbolic.svg">icons/table-symbolic.svg</file>
  </gresource>
</gresources>
