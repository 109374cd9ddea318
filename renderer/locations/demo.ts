export const startDemoLocation = '/demo?start=1';
