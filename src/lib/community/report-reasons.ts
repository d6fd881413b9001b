import type { Report } from '../api/calls/community.ts';

export const REPORT_REASONS: Record<Report['reason'], string> = {
  spam: 'Spam or a scam',
  abuse: 'Harassment or hate',
  illegal: 'Illegal content',
  copyright: "Someone else's work",
  other: 'Something else',
};

export const reportedNoun = (type: string) => (type === 'user' ? 'member' : type);
