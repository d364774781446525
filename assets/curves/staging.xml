<Tuning>
  <!-- The pace of what is shown and heard. -->

  <!-- How long speech stays up, by its number of letters, at the normal text speed. -->
  <Curve Name="Seconds a line shows per length" Input="0 20 110" Output="1.1 1.9 6.4" InputUnit="letters" OutputUnit="s" />
  <!-- The player's other two text speeds. -->
  <Parameter Name="Times as long with slow text" Value="1.6" Unit="times" />
  <Parameter Name="Times as long with fast text" Value="0.65" Unit="times" />
  <!-- How loudly Pepe puffs, from silent (0) to full (1). -->
  <Curve Name="Breath loudness per stamina" Input="0 0.3 0.6 1" Output="1 0.6 0 0" Interpolation="smooth" InputUnit="stamina" OutputUnit="loudness" />

  <!-- A change of room takes twice this. -->
  <Parameter Name="Seconds to fade out or in" Value="0.22" Unit="s" />
  <!-- The card that names an act. -->
  <Parameter Name="Seconds a title card shows" Value="3" Unit="s" />
  <!-- Two clicks this close together make him run. -->
  <Parameter Name="Longest gap in a double click" Value="0.35" Unit="s" />
  <!-- So that a click meant to skip a line does not choose a reply. -->
  <Parameter Name="Seconds before replies take a click" Value="0.3" Unit="s" />
  <!-- One tune gives way to the next over this time. -->
  <Parameter Name="Seconds to crossfade music" Value="2" Unit="s" />
  <!-- In a wide room. Lower follows him more tightly. -->
  <Parameter Name="Seconds the camera lags behind" Value="0.3" Unit="s" />

  <!-- How he looks when walking, and when standing. -->
  <Parameter Name="Stamina below which he trudges" Value="0.3" Unit="stamina" />
  <Parameter Name="Stamina below which he bends double" Value="0.4" Unit="stamina" />
</Tuning>
