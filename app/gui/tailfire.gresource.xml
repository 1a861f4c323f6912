<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/tailfire/Tailfire">
    <file>style.css</file>
    <file>dialogs/help-dialog.ui</file>
    <file>dialogs/server-dialog.ui</file>
    <file>dialogs/option-dialog.ui</file>
    <file>dialogs/preferences-dialog.ui</file>
    <file>dialogs/record-dialog.ui</file>
    <file>dialogs/record-options.ui</file>
    <file>dialogs/shortcuts.ui</file>
    <file>page/base-bar.ui</file>
    <file>page/download-bar.ui</file>
    <file>page/endpoint-chooser.ui</file>
    <file>page/live-bar.ui</file>
    <file>page/page.ui</file>
    <file>page/receiver-status.ui</file>
    <file>page/search-bar.ui</file>
    <file>page/status-line.ui</file>
    <file>page/toolbar.ui</file>
    <file>page/waiting-bar.ui</file>
    <file>page/warning-bar.ui</file>
    <file>panes/activity/activity-pane.ui</file>
    <file>panes/details/causes-list.ui</file>
    <file>panes/details/details-pane.ui</file>
    <file>panes/details/finding-card.ui</file>
    <file>panes/details/findings-list.ui</file>
    <file>panes/details/span-pane.ui</file>
    <file>panes/percentiles/band-editor.ui</file>
    <file>panes/percentiles/percentile-pane.ui</file>
    <file>panes/tables/attributes-page.ui</file>
    <file>panes/tables/source-pane.ui</file>
    <file>panes/tables/table.ui</file>
    <file>panes/tables/tables-pane.ui</file>
    <file>panes/threads/thread-item.ui</file>
    <file>panes/threads/threads-pane.ui</file>
    <file>views/canvas/frame-menu.ui</file>
    <file>views/graph/graphs.ui</file>
    <file>views/graph/side-heading.ui</file>
    <file>widgets/list-table.ui</file>
    <file>widgets/text-item.ui</file>
    <file>window/welcome.ui</file>
    <file>window/window.ui</file>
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
    <file>examples/orders.otlp.jsonl.gz</file>
    <file>examples/shop.hpl.gz</file>
    <file>examples/shop.perf.txt.gz</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/help">
    <file compressed="true">attributes.md</file>
    <file compressed="true">calls.md</file>
    <file compressed="true">command-line.md</file>
    <file compressed="true">comparing.md</file>
    <file compressed="true">diagnosis.md</file>
    <file compressed="true">flatpak.md</file>
    <file compressed="true">formats.md</file>
    <file compressed="true">glossary.md</file>
    <file compressed="true">guide-p99.md</file>
    <file compressed="true">guide-profile.md</file>
    <file compressed="true">guide-regression.md</file>
    <file compressed="true">guide-sharing.md</file>
    <file compressed="true">guide-waits.md</file>
    <file compressed="true">investigating.md</file>
    <file compressed="true">joining.md</file>
    <file compressed="true">live.md</file>
    <file compressed="true">other-profilers.md</file>
    <file compressed="true">recordings.md</file>
    <file compressed="true">servers.md</file>
    <file compressed="true">sharing.md</file>
    <file compressed="true">traces.md</file>
    <file compressed="true">waits.md</file>
    <file compressed="true">window.md</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/icons/scalable/apps">
    <file alias="io.github.tailfire.Tailfire.svg">icons/io.github.tailfire.Tailfire.svg</file>
  </gresource>
  <gresource prefix="/io/github/tailfire/Tailfire/icons/scalable/actions">
    <file alias="heat-map-symbolic.svg">icons/heat-map-symbolic.svg</file>
    <file alias="histogram-symbolic.svg">icons/histogram-symbolic.svg</file>
    <file alias="table-symbolic.svg">icons/table-symbolic.svg</file>
  </gresource>
</gresources>
