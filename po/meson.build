# The tests extract the messages again, with the same arguments.
xgettext_arguments = [
  '--from-code=UTF-8',
  '--add-comments=Translators',
  '--add-location=file',
  '--keyword=_',
  '--keyword=N_',
  '--keyword=C_:1c,2',
  '--keyword=NC_:1c,2',
  '--keyword=tf_ngettext:1,2',
  '--flag=_:1:pass-c-format',
  '--flag=C_:2:pass-c-format',
  '--flag=tf_ngettext:1:pass-c-format',
  '--flag=tf_ngettext:2:pass-c-format',
]

translations = i18n.gettext('tailfire', args: xgettext_arguments)[0]
