import { randomBytes } from 'node:crypto';
import type { Config } from '../api/platform/config.ts';
import { SECOND_MS } from '../api/platform/units.ts';

const password = () => randomBytes(18).toString('base64url');

/**
 * A configuration for Debian's Icecast that mirrors whatever is on air here. Icecast asks our live
 * port for the list of mounts, so new programs need no change to it.
 */
export function relayConfig({ siteUrl, live }: Config): string {
  const relay = live.relayUrl ? new URL(live.relayUrl) : undefined;
  // Icecast serves plain HTTP; an https address means that a proxy stands in front of it.
  const port = relay?.protocol === 'http:' ? relay.port || 80 : 8000;
  // Icecast would hang up after ten quiet seconds, on listeners whose host may still return.
  const patienceSeconds = (live.silenceMs + live.graceMs) / SECOND_MS + 5;
  return `<icecast>
  <hostname>${relay?.hostname ?? 'localhost'}</hostname>
  <!-- For a port below 1024, set USERID=root in /etc/default/icecast2. See changeowner below. -->
  <listen-socket><port>${port}</port></listen-socket>
  <limits>
    <!-- Each is an open file: beyond 1000, raise LimitNOFILE for the icecast2 service. -->
    <clients>10000</clients>
    <sources>100</sources>
    <source-timeout>${patienceSeconds}</source-timeout>
    <burst-size>65535</burst-size>
  </limits>
  <authentication>
    <admin-user>admin</admin-user>
    <admin-password>${password()}</admin-password>
    <source-password>${password()}</source-password>
  </authentication>

  <master-server>${new URL(siteUrl).hostname}</master-server>
  <master-server-port>${live.port}</master-server-port>
  <master-update-interval>3</master-update-interval>
  <!-- Icecast wants one, though Skywave's list of mounts is public. -->
  <master-password>unused</master-password>
  <mount type="default"><charset>UTF-8</charset></mount>

  <http-headers><header name="Access-Control-Allow-Origin" value="*"/></http-headers>
  <paths>
    <logdir>/var/log/icecast2</logdir>
    <webroot>/usr/share/icecast2/web</webroot>
    <adminroot>/usr/share/icecast2/admin</adminroot>
    <alias source="/" destination="/status.xsl"/>
  </paths>
  <!-- Warnings only, or every look at the list of mounts would be logged. -->
  <logging><loglevel>2</loglevel><logsize>10000</logsize></logging>
  <security>
    <changeowner><user>icecast2</user><group>icecast</group></changeowner>
  </security>
</icecast>`;
}
