import { NativeSelect } from '@mantine/core';
import { useMemo, useRef } from 'react';
import { api } from '../../lib/api/browser.ts';
import type { Slot } from '../../lib/api/calls/schedule.ts';
import { ApiError } from '../../lib/api/error.ts';
import { Icon } from '../Icon.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';
import { AirtimeFields } from './AirtimeFields.tsx';
import { newAirtime, toAirtimes, toSlots, type Airtime } from './airtimes.ts';
import './schedule.css';

interface Props {
  programId: string;
  /** Null until a schedule is first saved. */
  timeZone: string | null;
  slots: Slot[];
}

/** Browsers list one name for each zone and leave out UTC, so the one in use is added. */
const zoneOptions = (inUse: string) =>
  [...new Set([inUse, 'UTC', ...Intl.supportedValuesOf('timeZone')])]
    .sort()
    .map((value) => ({ value, label: value.replaceAll('_', ' ') }));

export default function ScheduleForm({ programId, timeZone, slots }: Props) {
  const firstZone = timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = useMemo(() => zoneOptions(firstZone), [firstZone]);
  const addButton = useRef<HTMLButtonElement>(null);

  const { form, submission } = useApiForm<{ time_zone: string; airtimes: Airtime[] }>({
    initialValues: { time_zone: firstZone, airtimes: toAirtimes(slots) },
    required: () => ['time_zone'],
    async send({ time_zone, airtimes }) {
      // Hours with no day make no slot, so the API could not tell that they were lost.
      if (airtimes.some(({ weekdays }) => weekdays.length === 0)) {
        throw new ApiError(422, { detail: 'Choose at least one day for each time, or remove it.' });
      }
      await api.schedule.set(programId, { time_zone, slots: toSlots(airtimes) });
      return `/programs/${programId}/schedule?saved`;
    },
  });
  const { airtimes } = form.getValues();
  const setAirtimes = (changed: Airtime[]) => form.setValues({ airtimes: changed });

  return (
    <StudioForm submission={submission} submitLabel="Save schedule">
      <NativeSelect
        label="Time zone"
        description="The times below follow this zone's clock, in summer and in winter."
        data={zones}
        {...form.getInputProps('time_zone')}
      />
      <div className="stack">
        {airtimes.length === 0 && (
          <p className="schedule-empty muted">
            No weekly times yet. Hosts can go on air without them; with them, listeners know when to
            tune in.
          </p>
        )}
        {airtimes.map((airtime, index) => (
          <AirtimeFields
            key={airtime.key}
            name={`Time ${index + 1}`}
            airtime={airtime}
            onChange={(changed) => setAirtimes(airtimes.with(index, changed))}
            onRemove={() => {
              setAirtimes(airtimes.toSpliced(index, 1));
              addButton.current?.focus();
            }}
          />
        ))}
        <button
          ref={addButton}
          type="button"
          className="button schedule-add"
          onClick={() => setAirtimes([...airtimes, newAirtime(airtimes)])}
        >
          <Icon name="plus" />
          Add a time
        </button>
      </div>
    </StudioForm>
  );
}
