import { z } from '@hono/zod-openapi';
import { coverSchema } from '../media/index.ts';
import { line, reference, time } from '../platform/http/fields.ts';
import { pageQuery } from '../platform/http/pagination.ts';
import { ianaZone } from './zone-clock.ts';

const MAX_SLOTS = 200;

const clockTime = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give each start and end as a time from 00:00 to 23:59');

const slotSchema = z
  .object({
    weekday: z.int().min(1).max(7).describe('Of the start. 1 is Monday, 7 is Sunday.'),
    start: clockTime,
    end: clockTime.describe('On the next day, unless it is later than the start.'),
  })
  .openapi('Slot');

export const scheduleChangesSchema = z.object({
  time_zone: line(64)
    .overwrite((name) => ianaZone(name) ?? name)
    .refine(ianaZone, 'Choose a time zone by its IANA name, such as Europe/London'),
  slots: z.array(slotSchema).max(MAX_SLOTS, `A program can have ${MAX_SLOTS} slots a week at most`),
});

export const showSchema = z
  .object({
    program: z.object({ id: z.string(), title: z.string(), cover: coverSchema }),
    starts_at: z.iso.datetime(),
    ends_at: z.iso.datetime(),
  })
  .openapi('Show');

export const scheduleSchema = z
  .object({
    time_zone: z.string().nullable().describe('Null until a schedule is first saved.'),
    slots: z.array(slotSchema),
    calendar_url: z.url(),
    overlaps: z
      .array(showSchema)
      .describe(
        "Each other program's first show that overlaps one of these in the next four weeks. " +
          'Given only to those who may edit.',
      ),
  })
  .openapi('Schedule');

export const upcomingQuery = z.object({
  program_id: reference.optional(),
  from: time.optional().describe('Now, by default.'),
  limit: pageQuery.shape.limit,
});

export type Slot = z.infer<typeof slotSchema>;
export type ScheduleChanges = z.output<typeof scheduleChangesSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;
export type Show = z.infer<typeof showSchema>;
