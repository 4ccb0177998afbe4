xof 0303txt 0032
template Vector { <3d82ab5e-62da-11cf-ab39-0020af71e433> FLOAT x; FLOAT y; FLOAT z; }
Material Sky { 1; 1; 1; 1;; 0; 0; 0; 0;; 0; 0; 0;; TextureFilename { "art\\SKY.BMP"; } }
// A pyramid, open below.
Frame Root {
  FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1;; }
  Mesh Dome {
    5; 0;1;0;, 0;0;1;, 1;0;0;, 0;0;-1;, -1;0;0;;
    4; 3;0,1,2;, 3;0,2,3;, 3;0,3,4;, 3;0,4,1;;
    MeshTextureCoords { 5; 0.5;0.5;, 0.5;0;, 1;0.5;, 0.5;1;, 0;0.5;; }
    MeshMaterialList { 1; 1; 0;; { Sky } }
  }
}
