engine_dependencies = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('libcjson'),
  dependency('libdw'),
  dependency('libelf'),
  dependency('libsoup-3.0'),
  dependency('libzstd'),
  dependency('zlib'),
  dependency('pangocairo'),
  dependency('threads'),
  cc.find_library('iberty'),
  cc.find_library('m', required: false),
]

# From the lowest layer up. Each folder lists its own sources.
engine_sources = []
subdir('base')
subdir('io')
subdir('model')
subdir('symbols')
subdir('import')
subdir('options')
subdir('requests')
subdir('query')
subdir('analysis')
subdir('render')
subdir('export')
subdir('follow')
subdir('remote')
subdir('record')

# ThreadSanitizer has to be told about GLib's locks.
tsan_support = []
if get_option('b_sanitize').contains('thread')
  wrapped = [
    'g_async_queue_pop',
    'g_async_queue_push',
    'g_atomic_rc_box_release_full',
    'g_cond_wait',
    'g_mutex_lock',
    'g_mutex_unlock',
    'g_once_init_enter',
    'g_once_init_leave',
    'g_thread_pool_free',
    'g_thread_pool_new',
    'g_thread_pool_push',
  ]
  tsan_support = declare_dependency(
    link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
    sources: files('../tests/tsan.c'),
  )
endif

engine = declare_dependency(
  link_with: static_library('tailfire', engine_sources, export_resources,
    dependencies: engine_dependencies,
  ),
  include_directories: '.',
  dependencies: [engine_dependencies, tsan_support],
)
