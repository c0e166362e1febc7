export const MODES = ['bus', 'tram', 'metro', 'rail', 'trolleybus', 'ferry'] as const;
