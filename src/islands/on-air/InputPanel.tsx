import { Button, NativeSelect, Radio } from '@mantine/core';
import { useStore } from '@nanostores/react';
import type { Input } from '../../lib/on-air/input.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';

export function InputPanel({ input }: { input: Input }) {
  const { status, kind, deviceId, devices, problem } = useStore(input.$state);
  const options = [
    { value: '', label: "The browser's default" },
    ...devices
      .filter((device) => device.deviceId !== 'default')
      .map((device) => ({ value: device.deviceId, label: device.label })),
  ];
  if (!options.some(({ value }) => value === deviceId)) {
    options.push({ value: deviceId, label: 'Unplugged' });
  }

  return (
    <section className="panel stack">
      <h2>Input</h2>
      <Radio.Group
        label="What is plugged in"
        value={kind}
        onChange={(value) => input.choose({ kind: value === 'line' ? 'line' : 'microphone' })}
      >
        <div className="on-air-kinds">
          <Radio
            value="microphone"
            label="Microphone"
            description="For speech. Evens out the level and cuts noise."
          />
          <Radio
            value="line"
            label="Line input"
            description="For a mixer or music. Stereo, left as it is."
          />
        </div>
      </Radio.Group>
      {devices.length > 0 && (
        <NativeSelect
          label="Device"
          data={options}
          value={deviceId}
          onChange={(event) => input.choose({ deviceId: event.currentTarget.value })}
        />
      )}
      {problem && <Alert tone="error">{problem}</Alert>}
      {status !== 'on' && (
        <div className="row">
          <Button
            leftSection={<Icon name="studio" />}
            loading={status === 'opening'}
            onClick={input.open}
          >
            {problem ? 'Try again' : 'Turn on the input'}
          </Button>
        </div>
      )}
    </section>
  );
}
