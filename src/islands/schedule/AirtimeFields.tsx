import { TextInput } from '@mantine/core';
import { Icon } from '../Icon.tsx';
import { MINUTE_STEP_SECONDS } from '../studio/theme.ts';
import { describeLength, type Airtime } from './airtimes.ts';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

interface Props {
  name: string;
  airtime: Airtime;
  onChange: (airtime: Airtime) => void;
  onRemove: () => void;
}

export function AirtimeFields({ name, airtime, onChange, onRemove }: Props) {
  const { weekdays } = airtime;
  function toggle(weekday: number) {
    const others = weekdays.filter((day) => day !== weekday);
    onChange({ ...airtime, weekdays: weekdays.includes(weekday) ? others : [...others, weekday] });
  }

  return (
    <fieldset className="schedule-airtime" aria-label={name}>
      <div className="schedule-days">
        {WEEKDAYS.map((day, index) => (
          <label key={day}>
            <input
              type="checkbox"
              aria-label={day}
              // Only a time that has just been added starts with no day.
              autoFocus={index === 0 && weekdays.length === 0}
              checked={weekdays.includes(index + 1)}
              onChange={() => toggle(index + 1)}
            />
            {day.slice(0, 3)}
          </label>
        ))}
      </div>
      <div className="schedule-hours">
        <TextInput
          type="time"
          step={MINUTE_STEP_SECONDS}
          label="From"
          value={airtime.start}
          onChange={({ target }) => onChange({ ...airtime, start: target.value })}
        />
        <TextInput
          type="time"
          step={MINUTE_STEP_SECONDS}
          label="Until"
          value={airtime.end}
          onChange={({ target }) => onChange({ ...airtime, end: target.value })}
        />
        <button
          type="button"
          className="icon-button"
          aria-label={`Remove ${name}`}
          onClick={onRemove}
        >
          <Icon name="trash" />
        </button>
      </div>
      <p className="muted" aria-live="polite">
        {describeLength(airtime)}
      </p>
    </fieldset>
  );
}
