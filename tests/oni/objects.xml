<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <Objects>
    <CHAR Id="1">
      <Header><Flags /><Position>1 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Flags>IsPlayer Boss NoAutoDrop</Flags> <Class>red_easy_1</Class> <Name>guard</Name> <Weapon>w2_sap</Weapon>
        <Scripts><Spawn>s1</Spawn> <Die>s2</Die> <Combat>s3</Combat> <Alarm>s4</Alarm>
        <Hurt>s5</Hurt> <Defeated>s6</Defeated> <OutOfAmmo>s7</OutOfAmmo> <NoPath>s8</NoPath></Scripts>
        <AdditionalHealth>-20</AdditionalHealth> <Job><Type>Patrol</Type> <PatrolPathId>31</PatrolPathId></Job>
        <Behaviors><CombatId>32</CombatId> <MeleeId>33</MeleeId> <NeutralId>34</NeutralId></Behaviors>
        <Inventory><Ammo><Use>1</Use> <Drop>2</Drop></Ammo> <EnergyCell><Use>3</Use> <Drop>4</Drop></EnergyCell>
        <Hypo><Use>5</Use> <Drop>6</Drop></Hypo> <Shield><Use>7</Use> <Drop>8</Drop></Shield>
        <Invisibility><Use>9</Use> <Drop>10</Drop></Invisibility></Inventory> <Team>Switzerland</Team> <AmmoPercentage>75</AmmoPercentage>
        <Alert><Initial>Low</Initial> <Minimal>Medium</Minimal> <JobStart>High</JobStart> <Investigate>Combat</Investigate></Alert>
        <AlarmGroups>6</AlarmGroups>
        <Pursuit><StrongUnseen>Forget</StrongUnseen> <WeakUnseen>GoTo</WeakUnseen> <StrongSeen>Hunt</StrongSeen>
        <WeakSeen>Wait</WeakSeen> <Lost>FindAlarm</Lost></Pursuit>
      </OSD>
    </CHAR>
    <CONS Id="2">
      <Header><Flags /><Position>2 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>console_data</Class> <ConsoleId>41</ConsoleId> <Flags>InitialActive IsAlarm</Flags>
        <InactiveTexture>dark</InactiveTexture> <ActiveTexture>lit</ActiveTexture> <TriggeredTexture>used</TriggeredTexture>
        <Events><Script Function="opened" /><None /><ActivateTurret TargetId="3" /><UnlockDoor TargetId="12" /></Events>
      </OSD>
    </CONS>
    <DOOR Id="3">
      <Header><Flags /><Position>3 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>blast</Class> <DoorId>51</DoorId> <KeyId>52</KeyId> <Flags>InitialLocked Jammed</Flags>
        <Center>1.5 2.5 -3.5</Center> <SquaredActivationRadius>900</SquaredActivationRadius>
        <Texture1>front</Texture1> <Texture2>back</Texture2>
        <Events><LockDoor TargetId="53" /></Events>
      </OSD>
    </DOOR>
    <FURN Id="4">
      <Header><Flags /><Position>4 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>desk</Class> <Particle>lamp</Particle>
      </OSD>
    </FURN>
    <PART Id="5">
      <Header><Flags /><Position>5 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>smoke</Class> <Tag>vent</Tag> <Flags>NotInitiallyCreated</Flags> <DecalScale>0.5 2</DecalScale>
      </OSD>
    </PART>
    <PATR Id="6">
      <Header><Flags /><Position>6 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Name>round</Name> <PatrolId>61</PatrolId> <ReturnToNearest>1</ReturnToNearest>
        <Points>
          <MoveToFlag FlagId="101" /><Stop /><Loop><Pause Frames="70000" /><LookAtFlag FlagId="102" />
          <LookAtPoint X="1" Y="2" Z="3" /><MoveAndFaceFlag FlagId="103" /><MovementMode Mode="Creep" />
          <MoveToPoint X="4" Y="5" Z="6" /><LockFacing Facing="Right" />
          <MoveThroughFlag FlagId="104" Distance="7.5" /><MoveThroughPoint X="8" Y="9" Z="10" Distance="11" />
          <StopLooking /><FreeFacing /><GlanceAtFlagFor FlagId="105" Frames="80000" />
          <MoveNearFlag FlagId="106" Distance="12" /><Scan Frames="90" Rotation="45" /><StopScanning />
          <MoveToFlagLookAndWait Frames="120" FlagId="107" Rotation="30" />
          <CallScript ScriptId="13" /><ForkScript ScriptId="14" /><IgnorePlayer Value="Yes" />
          <FaceToFlagAndFire FlagId="108" Frames="150" Spread="0.25" /></Loop>
        </Points>
      </OSD>
    </PATR>
    <PWRU Id="7">
      <Header><Flags /><Position>7 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>Invisibility</Class>
      </OSD>
    </PWRU>
    <SNDG Id="8">
      <Header><Flags /><Position>8 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>hum</Class> <Box><Min>-1 -2 -3</Min> <Max>4 5 6</Max></Box> <Volume>0.75</Volume> <Pitch>1.25</Pitch>
      </OSD>
    </SNDG>
    <SNDG Id="9">
      <Header><Flags /><Position>9 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>drip</Class> <Sphere><MinRadius>10</MinRadius> <MaxRadius>40</MaxRadius></Sphere> <Volume>0.5</Volume> <Pitch>2</Pitch>
      </OSD>
    </SNDG>
    <TRGV Id="10">
      <Header><Flags /><Position>10 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Name>hall</Name> <Scripts><Entry>in</Entry> <Inside>stay</Inside> <Exit>out</Exit></Scripts>
        <Teams>5</Teams> <Size>10 20 30</Size> <TriggerVolumeId>71</TriggerVolumeId> <ParentId>72</ParentId>
        <Notes>upstairs</Notes> <Flags>OneTimeEnter PlayerOnly</Flags>
      </OSD>
    </TRGV>
    <TRIG Id="11">
      <Header><Flags /><Position>11 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>laser</Class> <TriggerId>81</TriggerId> <Flags>InitialActive PingPong</Flags>
        <LaserColor>200 100 50 25</LaserColor> <StartPosition>0.25</StartPosition> <Speed>1.5</Speed>
        <EmitterCount>3</EmitterCount> <TimeOn>82</TimeOn> <TimeOff>83</TimeOff>
        <Events />
      </OSD>
    </TRIG>
    <TURR Id="12">
      <Header><Flags /><Position>12 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>ceiling</Class> <TurretId>91</TurretId> <Flags>InitialActive</Flags>
        <TargetedTeams>Konoko SyndicateAccessory</TargetedTeams>
      </OSD>
    </TURR>
    <WEAP Id="13">
      <Header><Flags /><Position>13 0 0</Position><Rotation>0 90 0</Rotation></Header>
      <OSD>
        <Class>w3_phr</Class>
      </OSD>
    </WEAP>
  </Objects>
</Oni>
