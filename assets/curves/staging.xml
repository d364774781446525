<Tuning>
  <!-- The pace of what is shown and heard. -->

  <!-- How long speech stays up, by its number of letters, at the normal text speed. -->
  <Curve Name="Seconds a line shows per length" Input="0 20 110" Output="1.1 1.9 6.4" InputUnit="letters" OutputUnit="s" />
  <!-- The player's other two text speeds. -->
  <Parameter Name="Times as long with slow text" Value="1.6" Unit="times" />
  <Parameter Name="Times as long with fast text" Value="0.65" Unit="times" />
  <!-- How far he gets through a reply that has marks: to the last mark within this many words. -->
  <Curve Name="Words per breath" Input="0 0.7 1" Output="4 7 14" InputUnit="stamina" OutputUnit="words" />
  <!-- How loudly Pepe puffs, from silent (0) to full (1). -->
  <Curve Name="Breath loudness per stamina" Input="0 0.3 0.6 1" Output="1 0.6 0 0" Interpolation="smooth" InputUnit="stamina" OutputUnit="loudness" />

  <!-- A change of room takes twice this. -->
  <Parameter Name="Seconds to fade out or in" Value="0.22" Unit="s" />
  <!-- The card that names an act. -->
  <Parameter Name="Seconds a title card shows" Value="3" Unit="s" />
  <!-- Two clicks this close together make him run. -->
  <Parameter Name="Longest gap in a double click" Value="0.5" Unit="s" />
  <!-- So that a click meant to skip a line does not choose a reply. -->
  <Parameter Name="Seconds before replies take a click" Value="0.3" Unit="s" />
  <!-- One tune gives way to the next over this time. -->
  <Parameter Name="Seconds to crossfade music" Value="2" Unit="s" />
  <!-- In a wide room. Lower follows him more tightly. -->
  <Parameter Name="Seconds the camera lags behind" Value="0.3" Unit="s" />

  <!-- How he looks when walking, and when standing. -->
  <Parameter Name="Stamina below which he trudges" Value="0.3" Unit="stamina" />
  <Parameter Name="Stamina below which he bends double" Value="0.4" Unit="stamina" />

  <!-- How long a caption, or a notice such as "Saved.", stays up, by its number of letters. -->
  <Curve Name="Seconds a notice shows per length" Input="0 80 400" Output="2 10 22" InputUnit="letters" OutputUnit="s" />
  <!-- The second click may land this far from the first. -->
  <Parameter Name="Furthest the pointer strays in a double click" Value="14" Unit="px" />
  <!-- The speaker's lips and murmur stop a little before the words go. -->
  <Parameter Name="Share of a line spent talking" Value="0.8" Unit="share" />
  <!-- At each end of its time. -->
  <Parameter Name="Share of a title card spent fading" Value="0.15" Unit="share" />
  <!-- The camera leans towards the finish, but no further than this allows. -->
  <Parameter Name="Nearest he comes to the edge of the screen in a race" Value="140" Unit="px" />
  <!-- Scenery with a "near", such as an open door, shows within this distance. -->
  <Parameter Name="Distance that counts as near a spot" Value="45" Unit="px" />
  <!-- How fast they rise. -->
  <Parameter Name="Speed of the credits" Value="46" Unit="px/s" />
  <!-- It slides to a stamina that a scene has set. -->
  <Parameter Name="Seconds the dot on a Puff Card lags behind" Value="0.12" Unit="s" />
  <!-- In a scene that moves the camera. -->
  <Parameter Name="Seconds the panel takes to slide away" Value="0.6" Unit="s" />

  <!-- With keys or a gamepad, he makes for the floor this far ahead. Too short, and he is always braking. -->
  <Parameter Name="Distance that steering looks ahead" Value="3" Unit="m" />
  <!-- So that a worn stick does not make him drift. -->
  <Parameter Name="Share of a stick's travel that is ignored" Value="0.4" Unit="share" />
  <!-- Progress is saved at once. This bounds the walking and talking that is lost if the computer shuts down. -->
  <Parameter Name="Most seconds between autosaves" Value="10" Unit="s" />
</Tuning>
