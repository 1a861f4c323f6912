i18n.gettext('tailfire', preset: 'glib', args: ['--keyword=tf_ngettext:1,2'])
