<?xml version="1.0" encoding="UTF-8" ?>
<precice-configuration>
  <log enabled="false" />
  <profiling mode="off" />
  <data:scalar name="Markers" />
  <data:scalar name="Wrenches" />
  <mesh name="Packed" dimensions="2">
    <use-data name="Markers" />
    <use-data name="Wrenches" />
  </mesh>
  <participant name="Rig">
    <provide-mesh name="Packed" />
    <write-data name="Markers" mesh="Packed" />
    <read-data name="Wrenches" mesh="Packed" />
  </participant>
  <participant name="Bed">
    <receive-mesh name="Packed" from="Rig" api-access="true" />
    <write-data name="Wrenches" mesh="Packed" />
    <read-data name="Markers" mesh="Packed" />
  </participant>
  <m2n:sockets acceptor="Rig" connector="Bed" network="lo" />
  <coupling-scheme:{kind}>
    <participants first="Bed" second="Rig" />
    <max-time-windows value="{steps}" />
    <time-window-size value="0.001" />
    <exchange data="Wrenches" mesh="Packed" from="Bed" to="Rig" substeps="false" />
    <exchange data="Markers" mesh="Packed" from="Rig" to="Bed" substeps="false" />
  </coupling-scheme:{kind}>
</precice-configuration>
