<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="tailfire">
  <enum id="io.github.tailfire.Tailfire.Orientation">
    <value nick="flame" value="0"/>
    <value nick="icicle" value="1"/>
  </enum>
  <enum id="io.github.tailfire.Tailfire.Colors">
    <value nick="name" value="0"/>
    <value nick="module" value="1"/>
    <value nick="kind" value="2"/>
  </enum>
  <enum id="io.github.tailfire.Tailfire.ChangeColors">
    <value nick="total" value="0"/>
    <value nick="self" value="1"/>
    <value nick="none" value="2"/>
  </enum>
  <enum id="io.github.tailfire.Tailfire.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <enum id="io.github.tailfire.Tailfire.Units">
    <value nick="fitting" value="0"/>
    <value nick="milliseconds" value="1"/>
    <value nick="smallest" value="2"/>
  </enum>
  <enum id="io.github.tailfire.Tailfire.Order">
    <value nick="heaviest" value="0"/>
    <value nick="alphabetical" value="1"/>
  </enum>
  <enum id="io.github.tailfire.Tailfire.ThreadOrder">
    <value nick="share" value="0"/>
    <value nick="samples" value="1"/>
    <value nick="name" value="2"/>
    <value nick="id" value="3"/>
  </enum>

  <schema id="io.github.tailfire.Tailfire" path="/io/github/tailfire/Tailfire/">
    <key name="orientation" enum="io.github.tailfire.Tailfire.Orientation">
      <default>'flame'</default>
      <summary>Whether the root of the graph is at the bottom or at the top</summary>
    </key>
    <key name="colors" enum="io.github.tailfire.Tailfire.Colors">
      <default>'name'</default>
      <summary>What the color of a frame stands for</summary>
    </key>
    <key name="style" enum="io.github.tailfire.Tailfire.Style">
      <default>'system'</default>
      <summary>Whether the window is light, dark, or as the desktop is</summary>
    </key>
    <key name="units" enum="io.github.tailfire.Tailfire.Units">
      <default>'fitting'</default>
      <summary>The units in which times and sizes are shown</summary>
    </key>
    <key name="order" enum="io.github.tailfire.Tailfire.Order">
      <default>'heaviest'</default>
      <summary>The order of the frames that one frame calls</summary>
    </key>
    <key name="change-colors" enum="io.github.tailfire.Tailfire.ChangeColors">
      <default>'total'</default>
      <summary>Which change the colors of a comparison show</summary>
    </key>
    <key name="change-threshold" type="d">
      <default>0.0</default>
      <summary>The percentage of the total under which a change gets no color</summary>
    </key>
    <key name="merge-sides" type="b">
      <default>false</default>
      <summary>Whether a comparison is one graph instead of two</summary>
    </key>
    <key name="shared-scale" type="b">
      <default>false</default>
      <summary>Whether two graphs side by side have the same scale</summary>
    </key>
    <key name="show-details" type="b">
      <default>true</default>
      <summary>Whether the pane with findings and details is shown</summary>
    </key>
    <key name="details-width" type="i">
      <default>310</default>
      <summary>The width of the pane with findings and details</summary>
    </key>
    <key name="show-threads" type="b">
      <default>true</default>
      <summary>Whether the Threads pane is shown</summary>
    </key>
    <key name="threads-width" type="i">
      <default>250</default>
      <summary>The width of the Threads pane</summary>
    </key>
    <key name="thread-order" enum="io.github.tailfire.Tailfire.ThreadOrder">
      <default>'share'</default>
      <summary>The order of the Threads pane</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The size of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="source-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder in which source files are sought first</summary>
    </key>
    <key name="jaeger-search" type="s">
      <default>''</default>
      <summary>The address that was last opened from a server</summary>
    </key>
    <key name="receive-port" type="i">
      <range min="0" max="65535"/>
      <default>4318</default>
      <summary>The port on which traces are received, or 0 for any free one</summary>
    </key>
    <key name="record-command" type="s">
      <default>''</default>
      <summary>The command that was recorded last</summary>
    </key>
    <key name="record-folder" type="s">
      <default>''</default>
      <summary>The folder in which a recorded command runs</summary>
    </key>
    <key name="record-environment" type="s">
      <default>''</default>
      <summary>The variables that a recorded command gets</summary>
    </key>
    <key name="record-event" type="s">
      <default>''</default>
      <summary>The event that perf samples</summary>
    </key>
    <key name="record-frequency" type="i">
      <default>499</default>
      <summary>How many samples perf takes in a second</summary>
    </key>
    <key name="record-function" type="s">
      <default>''</default>
      <summary>The function whose calls are timed</summary>
    </key>
    <key name="record-waits" type="b">
      <default>false</default>
      <summary>Whether waiting is recorded</summary>
    </key>
    <key name="record-jfr" type="b">
      <default>true</default>
      <summary>Whether a JVM is recorded with Flight Recorder</summary>
    </key>
    <key name="record-frame-pointers" type="b">
      <default>false</default>
      <summary>Whether callers are found by frame pointers</summary>
    </key>
    <key name="record-limited" type="b">
      <default>false</default>
      <summary>Whether a recording has a time limit</summary>
    </key>
    <key name="record-seconds" type="i">
      <default>10</default>
      <summary>The time limit of a recording</summary>
    </key>
    <key name="recent-inputs" type="as">
      <default>[]</default>
      <summary>The URIs of the profiles opened last, newest first</summary>
    </key>
    <key name="recent-views" type="as">
      <default>[]</default>
      <summary>Where the recent profiles were left, as saved views</summary>
    </key>
    <key name="last-tabs" type="as">
      <default>[]</default>
      <summary>The tabs that were open last, as saved views</summary>
    </key>
  </schema>
</schemalist>
