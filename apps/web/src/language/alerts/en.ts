export const alerts = {
  alerts: {
    title: 'Your alerts',
    lead: 'They go to this device. There is no account: we keep only its push address, what it follows and its hours.',
    none: 'You follow nothing yet',
    noneText:
      'Follow a line or a stop, or watch a price, and we will notify this device when something changes.',
    follow: 'Follow',
    following: 'Following',
    remove: 'Remove',
    test: 'Send a test notification',
    tested: 'Sent. It should arrive in a few seconds.',
    blocked:
      'Notifications from this site are switched off in your browser, so the alerts that you follow do not reach you.',
    allow: 'Switch them on',
    unconfirmed:
      'Your last change could not be confirmed, so the alerts that you get may differ from what is shown here.',
    gone: 'This site no longer has this, so no alerts will come for it.',
    everything: 'All its notices',
    wholeNetworks: 'Follow a whole operator or mode',
    hours: {
      title: 'When to tell you',
      anyTime: 'Service alerts reach you at any time.',
      saved:
        'Saved. Service alerts reach you only in these hours. What still applies when they begin is sent then.',
      unsaved: 'Not saved yet.',
      days: 'Days',
      from: 'From',
      to: 'To',
      add: 'Add hours',
      remove: 'Remove these hours',
      save: 'Save',
    },
    problems: {
      unknown: 'This site cannot send alerts for this, so it cannot be followed.',
      tooSoon: 'A test was sent a moment ago. Wait a few seconds before you send another.',
      notSent: 'The test could not be sent. Try again in a moment.',
      off: 'Notifications are not switched on at this site.',
      unsupported:
        'This browser cannot get notifications here. On an iPhone, first add the site to your Home Screen.',
      denied:
        'Notifications are blocked for this site. Allow them in your browser’s settings, then try again.',
      failed: 'That could not be saved. Try again in a moment.',
    },
  },
};
