<Tuning>
  <!-- How the others move. Any entry of pepe.xml or movement.xml can be given here, after a colon and the name that
       "curves" gives them in levels/game.ron. -->

  <!-- She is never hurried, and takes small, correct steps. -->
  <Curve Name="Remedios: Max speed per stamina" Input="0 1" Output="8 13" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Remedios: Walking stride length" Value="0.8" Unit="m" />
  <!-- Behind her own counter, she is in no hurry to move on. -->
  <Parameter Name="Sorting: Seconds paused at each stop of a stroll" Value="9" Unit="s" />

  <!-- Half asleep, except when there is a door to lock. -->
  <Curve Name="Bruna: Max speed per stamina" Input="0 1" Output="9 16" InputUnit="stamina" OutputUnit="km/h" />

  <!-- He thinks about each step. -->
  <Curve Name="Nico: Max speed per stamina" Input="0 1" Output="8 14" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Nico: Walking share of max speed per stamina" Input="0 1" Output="0.35 0.2" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Nico: Walking stride length" Value="0.8" Unit="m" />
  <Parameter Name="Nico: Seconds paused at each stop of a stroll" Value="8" Unit="s" />

  <!-- In theory. -->
  <Curve Name="Ulises: Max speed per stamina" Input="0 1" Output="4 7" InputUnit="stamina" OutputUnit="km/h" />

  <!-- An athlete, and wants it known. -->
  <Curve Name="Soplo: Max speed per stamina" Input="0 1" Output="20 26" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Soplo: Seconds paused at each stop of a stroll" Value="5" Unit="s" />

  <!-- The goat race. She runs all the way, never fast, and hardly tires: about 17.5 seconds to the flag.
       That should beat a Pepe who only runs or only walks, and lose to one who does each in turn. -->
  <Curve Name="Senator: Max speed per stamina" Input="0 1" Output="12 14.7" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Senator: Stamina lost per second running" Value="0.012" Unit="a second" />
  <!-- Even her walk is a canvass at speed, on four short legs. -->
  <Curve Name="Senator: Walking share of max speed per stamina" Input="0 1" Output="0.8 0.8" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Senator: Running stride length" Value="1.6" Unit="m" />

  <!-- Should she ever get up. -->
  <Curve Name="Quima: Max speed per stamina" Input="0 1" Output="8 15" InputUnit="stamina" OutputUnit="km/h" />

  <!-- Still walking into a gale that isn't there. -->
  <Curve Name="Severo: Max speed per stamina" Input="0 1" Output="7 12" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Severo: Walking share of max speed per stamina" Input="0 1" Output="0.5 0.3" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Severo: Walking stride length" Value="0.9" Unit="m" />
  <Parameter Name="Severo: Seconds paused at each stop of a stroll" Value="7" Unit="s" />

  <!-- A march, in armour a size too large. -->
  <Curve Name="Baltasar: Max speed per stamina" Input="0 1" Output="9 15" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Baltasar: Walking share of max speed per stamina" Input="0 1" Output="0.5 0.28" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Baltasar: Seconds paused at each stop of a stroll" Value="6" Unit="s" />

  <!-- She has all morning, and means to be seen having it. -->
  <Curve Name="Paca: Max speed per stamina" Input="0 1" Output="5 7" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Paca: Walking stride length" Value="0.7" Unit="m" />
  <Parameter Name="Paca: Seconds paused at each stop of a stroll" Value="7" Unit="s" />

  <!-- Slowly, so that the kite can keep up. -->
  <Curve Name="Chico: Max speed per stamina" Input="0 1" Output="6 9" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Chico: Walking stride length" Value="0.7" Unit="m" />
  <Parameter Name="Chico: Seconds paused at each stop of a stroll" Value="6" Unit="s" />

  <!-- Her card shows this curve while Pepe paces her. Indoors, and in slippers, she uses very little of it. -->
  <Curve Name="Wind: Max speed per stamina" Input="0 0.4 0.7 1" Output="5 15 60 90" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Wind: Walking share of max speed per stamina" Input="0 1" Output="0.07 0.07" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Wind: Acceleration" Value="6" Unit="m/s²" />
  <!-- Only Pepe's calls move her dot, however long he thinks. These three place it, and decide nothing. -->
  <Parameter Name="Wind: Stamina regained per second standing" Value="0.0001" Unit="a second" />
  <Parameter Name="Stamina of the Wind when rested" Value="1" Unit="stamina" />
  <Parameter Name="Stamina of the Wind after a steady blow" Value="0.67" Unit="stamina" />
  <Parameter Name="Stamina of the Wind when spent" Value="0" Unit="stamina" />

  <!-- Pepe without his satchel gets his breath back as fast as at sea level. The rest of "Light" is in pepe.xml;
       this entry is here so that a pepe.xml of one curve is still enough to play by. -->
  <Parameter Name="Light: Stamina regained per second standing" Value="0.3" Unit="a second" />
</Tuning>
