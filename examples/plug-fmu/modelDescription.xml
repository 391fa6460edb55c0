<?xml version="1.0" encoding="UTF-8"?>
<fmiModelDescription fmiVersion="2.0" modelName="Winch drive" guid="cosim-winch-drive-1">
  <CoSimulation modelIdentifier="drive" canHandleVariableCommunicationStepSize="true"
                canNotUseMemoryManagementFunctions="true"
                canGetAndSetFMUstate="true" canSerializeFMUstate="true"/>
  <UnitDefinitions>
    <Unit name="m"><BaseUnit m="1"/></Unit>
    <Unit name="s"><BaseUnit s="1"/></Unit>
    <Unit name="m/s"><BaseUnit m="1" s="-1"/></Unit>
    <Unit name="kg.m2"><BaseUnit kg="1" m="2"/></Unit>
    <Unit name="kN.m"><BaseUnit kg="1" m="2" s="-2" factor="1000"/></Unit>
  </UnitDefinitions>
  <ModelVariables>
    <ScalarVariable name="speed_command" valueReference="0" causality="input">
      <Real unit="m/s" start="0"/>
    </ScalarVariable>
    <ScalarVariable name="load_torque" valueReference="1" causality="input">
      <Real unit="kN.m" start="0"/>
    </ScalarVariable>
    <ScalarVariable name="speed" valueReference="2" causality="output" initial="exact">
      <Real unit="m/s" start="0"/>
    </ScalarVariable>
    <ScalarVariable name="torque" valueReference="3" causality="output">
      <Real unit="kN.m"/>
    </ScalarVariable>
    <ScalarVariable name="torque_limit" valueReference="4" causality="parameter" variability="fixed">
      <Real unit="kN.m" start="150" min="0"/>
    </ScalarVariable>
    <ScalarVariable name="inertia" valueReference="5" causality="parameter" variability="fixed">
      <Real unit="kg.m2" start="4000" min="1"/>
    </ScalarVariable>
    <ScalarVariable name="drum_radius" valueReference="6" causality="parameter" variability="fixed">
      <Real unit="m" start="0.6" min="0.01"/>
    </ScalarVariable>
    <ScalarVariable name="response_time" valueReference="7" causality="parameter" variability="fixed">
      <Real unit="s" start="0.05" min="0.01"/>
    </ScalarVariable>
  </ModelVariables>
  <ModelStructure>
    <Outputs><Unknown index="3" dependencies=""/><Unknown index="4" dependencies=""/></Outputs>
    <InitialUnknowns><Unknown index="4"/></InitialUnknowns>
  </ModelStructure>
</fmiModelDescription>
