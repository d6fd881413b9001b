import type { Notification } from '../api/calls/notifications.ts';
import type { IconName } from '../icons.ts';

interface Wording {
  icon: IconName;
  /** These three make a sentence. The first and last are members' own text. */
  who?: string;
  did: string;
  what?: string;
  quote?: string | null;
}

const DECISIONS = {
  active: 'is approved and public',
  pending: 'is waiting for approval',
  suspended: 'has been suspended',
};

export function wordingOf(notification: Notification): Wording {
  const { kind, actor, program, episode, broadcast, comment, decision } = notification;
  const byMember = { who: actor?.name, what: episode?.title, quote: comment?.body };
  const who = program?.title;
  switch (kind) {
    case 'episode':
      return { icon: 'episodes', who, did: 'has a new episode:', what: episode?.title };
    case 'live':
      return broadcast?.title === who
        ? { icon: 'brand', who, did: 'went live' }
        : { icon: 'brand', who, did: 'went live:', what: broadcast?.title };
    case 'follower':
      return program
        ? { ...byMember, icon: 'person', did: 'now follows', what: program.title }
        : { ...byMember, icon: 'person', did: 'now follows you' };
    case 'like':
      return { ...byMember, icon: 'liked', did: 'liked' };
    case 'comment':
      return { ...byMember, icon: 'comment', did: 'commented on' };
    case 'reply':
      return { ...byMember, icon: 'comment', did: 'replied to you on' };
    case 'host':
      return { ...byMember, icon: 'people', did: 'is now a host of', what: program?.title };
    case 'report':
      return { ...byMember, icon: 'flag', did: 'sent a report' };
    case 'decision':
      return {
        icon: decision?.status === 'active' ? 'check' : 'warning',
        who,
        did: DECISIONS[decision?.status ?? 'pending'],
        quote: decision?.reason,
      };
  }
}
