export_resources = gnome.compile_resources('resources', 'resources.gresource.xml',
  c_name: 'tf_export',
)
