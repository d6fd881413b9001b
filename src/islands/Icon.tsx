import { iconOf, type IconName } from '../lib/icons.ts';
import { Svg } from './Svg.tsx';

export const Icon = ({ name }: { name: IconName }) => <Svg {...iconOf(name)} />;
