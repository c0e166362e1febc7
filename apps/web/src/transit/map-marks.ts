// Draws vehicles and stops. Each gets a label where there is room for all of it, and else is a dot.
import type { Stop, Vehicle } from '@mannerly/transit';
import L from 'leaflet';
import { delayClass } from './delays.ts';
import { type Box, labelRoom } from './label-room.ts';

/** With more in view, labels would hide the map and slow the page. */
const MOST_LABELS = 250;
const ZOOM_BUTTONS: Box = { x: 0, y: 0, width: 48, height: 78 };
const VEHICLE_SIZE = 28;
const STOP_RADIUS = 3.5;
const NAME_HEIGHT = 16;
const NAME_GAP = 7;
/** As in map.css. */
const FONT_SIZE = '0.6875rem';

export interface MarkActions {
  onVehicle(this: void, vehicle: Vehicle): void;
  onStop(this: void, stop: Stop): void;
}

/** Leaflet takes a string as HTML, so whatever a feed wrote goes in as an element's text. */
export function textElement(text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement('span'), { textContent: text, className });
}

function vehicleLabel({ line, delaySeconds, bearing }: Vehicle): HTMLElement {
  const label = textElement(
    line ?? '',
    `vehicle ${delayClass(delaySeconds)}${bearing === null ? '' : ' heading'}`,
  );

  label.style.setProperty('--delay', `var(--${delayClass(delaySeconds)})`);
  label.style.setProperty('--bearing', `${bearing ?? 0}deg`);

  return label;
}

/** Where a name may go around its stop, the best place first. */
function placesAround({ x, y }: L.Point, width: number): Box[] {
  return [
    { x: x + NAME_GAP, y: y - NAME_HEIGHT / 2 },
    { x: x - NAME_GAP - width, y: y - NAME_HEIGHT / 2 },
    { x: x - width / 2, y: y - NAME_GAP - NAME_HEIGHT },
    { x: x - width / 2, y: y + NAME_GAP },
  ].map((corner) => ({ ...corner, width, height: NAME_HEIGHT }));
}

/** Gives a function that draws them all afresh for the present view. */
export function markDrawer(
  map: L.Map,
  { onVehicle, onStop }: MarkActions,
): (vehicles: Vehicle[], stops: Stop[]) => void {
  const layer = L.layerGroup().addTo(map);
  const ruler = document.createElement('canvas').getContext('2d')!;

  function addLabel(place: L.LatLngTuple, html: HTMLElement, { x, y, width, height }: Box) {
    const iconAnchor = map.latLngToContainerPoint(place).subtract([x, y]);
    const icon = L.divIcon({ html, className: 'map-label', iconSize: [width, height], iconAnchor });

    return L.marker(place, { icon, keyboard: false }).addTo(layer);
  }

  return (vehicles, stops) => {
    const style = getComputedStyle(map.getContainer());
    const { take, keepClear } = labelRoom(map.getSize());
    const view = map.getBounds().pad(0.2);
    const inView = vehicles.filter(({ lat, lon }) => view.contains([lat, lon]));

    function widthOf(text: string, weight: number): number {
      ruler.font = `${weight} ${FONT_SIZE} ${style.fontFamily}`;

      return Math.ceil(ruler.measureText(text).width) + 2;
    }

    function drawVehicle(vehicle: Vehicle) {
      const place: L.LatLngTuple = [vehicle.lat, vehicle.lon];
      const { x, y } = map.latLngToContainerPoint(place);
      const width = Math.max(VEHICLE_SIZE, widthOf(vehicle.line ?? '', 700) + 4);
      const box =
        inView.length <= MOST_LABELS &&
        take({ x: x - width / 2, y: y - VEHICLE_SIZE / 2, width, height: VEHICLE_SIZE });
      const fillColor = style.getPropertyValue(`--${delayClass(vehicle.delaySeconds)}`);

      const mark: L.Layer = box
        ? addLabel(place, vehicleLabel(vehicle), box)
        : L.circleMarker(place, {
            radius: 4,
            stroke: false,
            fillColor,
            fillOpacity: 1,
            bubblingMouseEvents: false,
          }).addTo(layer);
      mark.on('click', () => onVehicle(vehicle));
    }

    function drawStop(stop: Stop, place: L.LatLngTuple) {
      const { x, y } = map.latLngToContainerPoint(place);
      const colors = { color: style.getPropertyValue('--soft'), fillColor: style.getPropertyValue('--card') };

      keepClear({ x: x - STOP_RADIUS, y: y - STOP_RADIUS, width: 2 * STOP_RADIUS, height: 2 * STOP_RADIUS });
      L.circleMarker(place, { radius: STOP_RADIUS, weight: 1.5, fillOpacity: 1, ...colors })
        .on('click', () => onStop(stop))
        .addTo(layer);
    }

    function nameStop(stop: Stop, place: L.LatLngTuple) {
      const box = take(...placesAround(map.latLngToContainerPoint(place), widthOf(stop.name, 400)));

      if (box) addLabel(place, textElement(stop.name, 'stop-name'), box).on('click', () => onStop(stop));
    }

    layer.clearLayers();
    keepClear(ZOOM_BUTTONS);
    // Where there is room for only one of two vehicles, the later is the one to see.
    for (const vehicle of inView.sort((a, b) => (b.delaySeconds ?? 0) - (a.delaySeconds ?? 0)))
      drawVehicle(vehicle);
    for (const draw of [drawStop, nameStop])
      for (const stop of stops) if (stop.lat !== null && stop.lon !== null) draw(stop, [stop.lat, stop.lon]);
  };
}
