components:
  schemas:
    Accepted:
      additionalProperties: false
      properties:
        attempts:
          description: Number of times that a node has started the job.
          format: int64
          type: integer
        created:
          format: date-time
          type: string
        error:
          $ref: "#/components/schemas/Error"
          description: The cause of failure, with the status that POST /render would have returned.
        finished:
          format: date-time
          type: string
        id:
          type: string
        metadata:
          additionalProperties:
            type: string
          description: The metadata that the job was submitted with.
          type: object
        progress:
          $ref: "#/components/schemas/Progress"
        result:
          $ref: "#/components/schemas/Result"
          description: Present if the job succeeded, or if only its upload failed.
        started:
          format: date-time
          type: string
        status:
          enum:
            - queued
            - running
            - succeeded
            - failed
            - cancelled
          type: string
        webhook:
          $ref: "#/components/schemas/WebhookState"
          description: Present if the job has a webhook, except in the webhook's own body.
        webhook_secret:
          description: The key that signs this job's webhook. Absent if the server has --webhook-secret.
          type: string
      required:
        - id
        - status
        - progress
        - attempts
        - created
      type: object
    Addition:
      additionalProperties: false
      properties:
        animation:
          description: "Animation clip, by name or by an index such as \"#2\", or \"none\". Clips loop. Default: the first clip that moves, together with later clips that animate other nodes; none for a still without a time."
          type: string
        asset:
          description: Asset ID returned by POST /assets.
          pattern: ^[0-9a-f]{64}$
          type: string
        data:
          contentEncoding: base64
          description: File content, encoded as base64.
          type: string
        drop:
          description: "Whether to move the model vertically until it rests on the surface of the main model. Default: false."
          type: boolean
        entry:
          description: Path of the model to load from a zip archive that contains several.
          type: string
        face_forward:
          description: "With keyframes: whether to turn the model so that its front, +Z after rotation, points in the direction of travel. Default: false."
          type: boolean
        file:
          description: Name of a file in this multipart upload.
          type: string
        ignore_missing_files:
          description: "Draw a material without its missing or unreadable textures and add a warning, instead of failing with 422. Default: false."
          type: boolean
        index:
          description: "Index of the glTF scene to render. Default: the file's default scene."
          format: int64
          minimum: 0
          type: integer
        keyframes:
          description: Path of the model's origin, in order of increasing time, interpolated by a spline. Replaces translation.
          items:
            $ref: "#/components/schemas/Keyframe"
          maxItems: 10000
          type: array
        name:
          description: Name by which selectors match the whole model.
          type: string
        path:
          description: File path under the server's --scene-root.
          type: string
        rotation:
          description: Euler angles in degrees, applied around X, then Y, then Z.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        sample:
          description: Built-in scene to use instead of a file. It provides its own camera and lighting defaults.
          enum:
            - shapes
            - ship
            - valley
            - warehouse
          type: string
        scale:
          description: "Uniform scale factor. Default: 1."
          exclusiveMinimum: 0
          format: double
          type: number
        translation:
          description: Position of the model's origin, in scene units.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        up_axis:
          description: "Vertical axis of the file. Default: z for STL and 3MF, y for other formats."
          enum:
            - "y"
            - z
          type: string
        url:
          description: HTTP or HTTPS URL of the file.
          type: string
        variant:
          description: KHR_materials_variants variant, by name or by an index such as "#2".
          type: string
      type: object
    Asset:
      additionalProperties: false
      description: A file and its content. The optional fields depend on whether it is a model or an image.
      properties:
        bounds:
          $ref: "#/components/schemas/Box"
          description: Bounds of the default scene in its rest pose. Absent if the scene draws nothing.
        bytes:
          description: The size of the file.
          format: int64
          type: integer
        cameras:
          items:
            type: string
          type: array
        clips:
          items:
            $ref: "#/components/schemas/ClipDescription"
          type: array
        counts:
          $ref: "#/components/schemas/Counts"
        default_scene:
          format: int64
          type: integer
        entry:
          description: The model that is described, if the entry parameter chose it in a zip.
          type: string
        height:
          format: int64
          type: integer
        id:
          description: The SHA-256 of the file, in hex.
          type: string
        materials:
          items:
            type: string
          type: array
        meshes:
          items:
            type: string
          type: array
        nodes:
          items:
            type: string
          type: array
        objects:
          description: Nodes of the default scene that have a mesh.
          items:
            $ref: "#/components/schemas/ObjectDescription"
          type: array
        scenes:
          items:
            type: string
          type: array
        variants:
          items:
            type: string
          type: array
        warnings:
          items:
            type: string
          type: array
        width:
          format: int64
          type: integer
      required:
        - id
        - bytes
      type: object
    AssetPage:
      additionalProperties: false
      properties:
        assets:
          items:
            $ref: "#/components/schemas/AssetSummary"
          type: array
        next:
          description: The after parameter of the next page. Absent on the last page.
          type: string
      required:
        - assets
      type: object
    AssetSummary:
      additionalProperties: false
      properties:
        bytes:
          format: int64
          type: integer
        created:
          format: date-time
          type: string
        expires:
          description: Absent if the asset is permanent.
          format: date-time
          type: string
        id:
          description: The SHA-256 of the file, in hex.
          type: string
      required:
        - id
        - bytes
        - created
      type: object
    BackdropReport:
      additionalProperties: false
      properties:
        kind:
          type: string
        name:
          type: string
        object:
          format: int64
          type: integer
      required:
        - object
        - name
        - kind
      type: object
    Box:
      additionalProperties: false
      properties:
        max:
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        min:
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
      required:
        - min
        - max
      type: object
    Camera:
      additionalProperties: false
      properties:
        aperture:
          description: "Path tracing: diameter of the lens, in scene units, for depth of field. Default: 0, at which everything is in focus."
          format: double
          minimum: 0
          type: number
        azimuth:
          description: "Orbit: angle around the Y axis, in degrees. At 0 the camera is on the +Z side of the target, at 90 on the +X side. Default: 30, unless elevation is also absent and a flat model faces another way."
          format: double
          maximum: 3600
          minimum: -3600
          type: number
        distance:
          description: "Orbit: distance from the target, in scene units. Default: the smallest distance that leaves the margin."
          exclusiveMinimum: 0
          format: double
          type: number
        elevation:
          description: "Orbit: angle above the horizontal plane, in degrees. Default: 20, unless azimuth is also absent and the model is flat or roofless."
          format: double
          maximum: 90
          minimum: -90
          type: number
        far:
          description: "Depth that the depth stage of a png maps to its maximum, in scene units. It does not clip. Default: the farthest point of the scene's bounds in any view."
          exclusiveMinimum: 0
          format: double
          type: number
        focus:
          description: "Selector for the objects to frame or look at, as in scene.hide. Default: everything visible except backdrops."
          items:
            type: string
          maxItems: 256
          type: array
        focus_distance:
          description: "Path tracing: distance of the focal plane, in scene units. Default: that of the surface at the center of the image."
          exclusiveMinimum: 0
          format: double
          type: number
        fov:
          description: "Perspective: vertical field of view, in degrees. Default: 30 with an automatic distance; otherwise 45."
          format: double
          maximum: 170
          minimum: 0.1
          type: number
        height:
          description: "Orthographic: height of the view volume, in scene units. Default: fitted to the model."
          exclusiveMinimum: 0
          format: double
          type: number
        intrinsics:
          $ref: "#/components/schemas/Intrinsics"
          description: Focal lengths and principal point, in pixels. Replaces fov and height.
        margin:
          description: "Orbit: padding on each side of the model, as a fraction of the image size. Default: 0.05."
          format: double
          maximum: 0.45
          minimum: 0
          type: number
        matrix:
          description: Camera-to-world matrix as four rows. The camera looks along its -Z axis, with +Y up. Replaces the orbit.
          items:
            items:
              format: double
              type: number
            maxItems: 4
            minItems: 4
            type:
              - array
              - "null"
          maxItems: 4
          minItems: 4
          type: array
        name:
          description: Camera defined in the model, by name or by an index such as "#2".
          maxLength: 1024
          type: string
        near:
          description: "Depth that the depth stage of a png maps to its minimum, in scene units. It does not clip. Default: the nearest point of the scene's bounds in any view."
          format: double
          minimum: 0
          type: number
        path:
          description: Camera keyframes in order of increasing time, interpolated by a spline.
          items:
            $ref: "#/components/schemas/CameraKey"
          maxItems: 10000
          type: array
        position:
          description: Camera position in scene units. Replaces the orbit.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        projection:
          description: "Projection type. Default: perspective."
          enum:
            - perspective
            - orthographic
          type: string
        target:
          description: "Point that the camera looks at, in scene units. Default: the center of the framed objects."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        turntable:
          description: "Video: total rotation around the target, in degrees. Default: 360 if nothing else is animated."
          format: double
          maximum: 36000
          minimum: -36000
          type: number
        up:
          description: "Up vector of the camera. Default: +Y."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
      type: object
    CameraKey:
      additionalProperties: false
      properties:
        position:
          description: Camera position in scene units.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        target:
          description: "Point that the camera looks at, in scene units. Default: the camera's target."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        time:
          description: Time of the keyframe, in seconds.
          format: double
          maximum: 86400
          minimum: 0
          type: number
      required:
        - time
        - position
      type: object
    CameraReport:
      additionalProperties: false
      properties:
        distance:
          format: double
          type: number
        far:
          format: double
          type: number
        fov:
          format: double
          type: number
        height:
          format: double
          type: number
        intrinsics:
          $ref: "#/components/schemas/Intrinsics"
        matrix:
          description: Camera-to-world matrix as four rows.
          items:
            items:
              format: double
              type: number
            maxItems: 4
            minItems: 4
            type: array
          maxItems: 4
          minItems: 4
          type: array
        near:
          format: double
          type: number
        position:
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        projection:
          type: string
        target:
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        up:
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
      required:
        - position
        - target
        - up
        - distance
        - projection
        - near
        - far
        - matrix
        - intrinsics
      type: object
    ClipDescription:
      additionalProperties: false
      properties:
        duration:
          description: Duration in seconds.
          format: double
          type: number
        name:
          type: string
      required:
        - name
        - duration
      type: object
    Counts:
      additionalProperties: false
      properties:
        bytes:
          description: Memory size in bytes of the decoded model.
          format: int64
          type: integer
        images:
          description: Number of images that materials use.
          format: int64
          type: integer
        lights:
          format: int64
          type: integer
        primitives:
          description: Number of primitives drawn in the default scene, instances included.
          format: int64
          type: integer
        skins:
          format: int64
          type: integer
        texels:
          format: int64
          type: integer
        triangles:
          description: Number of triangles drawn in the default scene, instances included. A point or a line counts as two.
          format: int64
          type: integer
      required:
        - triangles
        - primitives
        - images
        - texels
        - skins
        - lights
        - bytes
      type: object
    EffectReports:
      additionalProperties:
        additionalProperties: true
        type: object
      description: The report of each enabled effect, by its name.
      properties:
        obra_dinn:
          $ref: "#/components/schemas/ObraDinnReport"
        scanner:
          $ref: "#/components/schemas/ScannerReport"
        xray:
          $ref: "#/components/schemas/XrayReport"
      type: object
    Effects:
      additionalProperties: false
      properties:
        obra_dinn:
          $ref: "#/components/schemas/ObraDinn"
          description: "Two-color rendering in the style of Return of the Obra Dinn: dithered shading, solid shadows and edge lines."
        scanner:
          $ref: "#/components/schemas/Scanner"
          description: "Terrain scan: an expanding wave, and icons that mark safe and dangerous ground."
        xray:
          $ref: "#/components/schemas/XRay"
          description: "X-ray vision: highlights the occluded parts of selected objects."
      type: object
    Environment:
      additionalProperties: false
      properties:
        asset:
          description: Asset ID returned by POST /assets.
          pattern: ^[0-9a-f]{64}$
          type: string
        data:
          contentEncoding: base64
          description: File content, encoded as base64.
          type: string
        file:
          description: Name of a file in this multipart upload.
          type: string
        intensity:
          description: "Intensity multiplier for the environment. Default: 1."
          format: double
          maximum: 100
          minimum: 0
          type: number
        path:
          description: File path under the server's --scene-root.
          type: string
        preset:
          description: "Built-in environment. It also sets the defaults of the sun. Default: studio."
          enum:
            - studio
            - soft
            - dramatic
            - outdoor
            - sunset
            - uniform
            - none
          type: string
        rotation:
          description: "Rotation around the +Y axis, in degrees. Default: 0; with follow_camera, the azimuth of the first camera minus 30."
          format: double
          maximum: 3600
          minimum: -3600
          type: number
        url:
          description: HTTP or HTTPS URL of the file.
          type: string
      type: object
    Error:
      additionalProperties: false
      properties:
        detail:
          type: string
        status:
          format: int64
          type: integer
      required:
        - status
        - detail
      type: object
    Event:
      additionalProperties: false
      properties:
        data:
          $ref: "#/components/schemas/Job"
        timestamp:
          format: date-time
          type: string
        type:
          enum:
            - job.succeeded
            - job.failed
            - job.cancelled
          type: string
      required:
        - type
        - timestamp
        - data
      type: object
    Gradient:
      additionalProperties: false
      properties:
        color:
          description: "Color at the bottom or in the corners, as sRGB #rrggbb. Default: no gradient."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        shape:
          description: "Shape of the gradient. Default: vertical."
          enum:
            - vertical
            - radial
          type: string
      type: object
    GroundShadow:
      additionalProperties: false
      anyOf:
        - type: boolean
        - type: object
      properties:
        enabled:
          description: "Whether to draw the shadow. Default: true if ground_shadow is an object."
          type: boolean
        opacity:
          description: "Multiplier for the opacity of the shadow. Default: 1."
          format: double
          maximum: 1
          minimum: 0
          type: number
        softness:
          description: "How quickly the shadow blurs with the distance from the model. Default: 0.5."
          format: double
          maximum: 1
          minimum: 0
          type: number
    Intrinsics:
      additionalProperties: false
      properties:
        cx:
          description: Distance of the principal point from the left edge, in pixels.
          format: double
          maximum: 100000
          minimum: -100000
          type: number
        cy:
          description: Distance of the principal point from the top edge, in pixels.
          format: double
          maximum: 100000
          minimum: -100000
          type: number
        fx:
          description: Horizontal focal length in pixels or, if orthographic, pixels per scene unit.
          exclusiveMinimum: 0
          format: double
          type: number
        fy:
          description: Vertical focal length in pixels or, if orthographic, pixels per scene unit.
          exclusiveMinimum: 0
          format: double
          type: number
        height:
          description: Height of the image that the other values refer to, in pixels. They are scaled to output.height, which is the default.
          format: int64
          minimum: 1
          type: integer
        width:
          description: "Width of the image that the other values refer to, in pixels. Default: output.width."
          format: int64
          minimum: 1
          type: integer
      required:
        - fx
        - fy
        - cx
        - cy
      type: object
    Job:
      additionalProperties: false
      properties:
        attempts:
          description: Number of times that a node has started the job.
          format: int64
          type: integer
        created:
          format: date-time
          type: string
        error:
          $ref: "#/components/schemas/Error"
          description: The cause of failure, with the status that POST /render would have returned.
        finished:
          format: date-time
          type: string
        id:
          type: string
        metadata:
          additionalProperties:
            type: string
          description: The metadata that the job was submitted with.
          type: object
        progress:
          $ref: "#/components/schemas/Progress"
        result:
          $ref: "#/components/schemas/Result"
          description: Present if the job succeeded, or if only its upload failed.
        started:
          format: date-time
          type: string
        status:
          enum:
            - queued
            - running
            - succeeded
            - failed
            - cancelled
          type: string
        webhook:
          $ref: "#/components/schemas/WebhookState"
          description: Present if the job has a webhook, except in the webhook's own body.
      required:
        - id
        - status
        - progress
        - attempts
        - created
      type: object
    JobOutput:
      additionalProperties: false
      properties:
        antialias:
          description: "Samples per pixel. Default: 4."
          enum:
            - 1
            - 4
            - 16
          format: int64
          type: integer
        background:
          description: "Background: transparent, environment, or an sRGB color as #rrggbb. Default: transparent for a still with no effect (white for jpeg); otherwise #1b1e24."
          pattern: ^(transparent|environment|#[0-9a-fA-F]{6})$
          type: string
        background_blur:
          description: "Blur of the environment as the background. Above 0, the default background is environment. Default: 0."
          format: double
          maximum: 1
          minimum: 0
          type: number
        background_gradient:
          $ref: "#/components/schemas/Gradient"
          description: Gradient from the background color, which is at the top or in the center, to another color.
        columns:
          description: "Views per row of a sprite sheet. Default: the count that makes the sheet closest to square."
          format: int64
          minimum: 1
          type: integer
        duration:
          description: "Video: duration in seconds. It makes a webp an animation. Default: the duration of the scan, animation clips, keyframes, camera path or lava_lamp loop; otherwise 6."
          exclusiveMinimum: 0
          format: double
          maximum: 86400
          type: number
        format:
          description: "File format. A video is webm, mp4, gif, or webp with a duration. With json the response is the report. Default: png."
          enum:
            - png
            - jpeg
            - webp
            - exr
            - webm
            - mp4
            - gif
            - json
          type: string
        fps:
          description: "Video: frame rate, in frames per second. Default: 30."
          format: double
          maximum: 240
          minimum: 1
          type: number
        height:
          description: "Height of one view, in pixels. Default: 1024."
          format: int64
          minimum: 1
          type: integer
        layout:
          description: "With views: a zip archive of images, one sprite sheet, or a zip archive of numbered images and transforms.json. Default: zip."
          enum:
            - zip
            - sheet
            - nerf
          type: string
        quality:
          description: "Compression quality for webm, mp4, jpeg and webp. At 100, webp is lossless, and webm is lossless after conversion to 8-bit YCbCr. The ids stage is always lossless. Default: 80."
          format: int64
          maximum: 100
          minimum: 1
          type: integer
        report:
          description: "Whether to return a zip archive of the output and report.json. Default: false."
          type: boolean
        sizes:
          description: Several widths of the same image, in pixels, as a zip archive of VIEW_WIDTH.png. Width and height then give only the aspect ratio.
          items:
            format: int64
            type: integer
          maxItems: 16
          type: array
          uniqueItems: true
        stage:
          description: "Image to return: final, depth, normals, albedo, ids, position, camera_normals, mask, roughness, metallic, flow, or an effect's intermediate image, such as scanner.uv. Default: final."
          type: string
        stages:
          description: Several stages from one render, as a zip archive of VIEW.png for final and VIEW_STAGE.png for the others. Replaces stage.
          items:
            type: string
          maxItems: 32
          type: array
          uniqueItems: true
        texture_samples:
          description: "Whether the report has samples of the main model's textures, which glimpse diff compares. The model is decoded again for them. Default: false."
          type: boolean
        upload_url:
          description: Presigned URL that receives the result in a PUT request, instead of the server's storage.
          type: string
        width:
          description: "Width of one view, in pixels. Default: 1024."
          format: int64
          minimum: 1
          type: integer
      type: object
    JobRequest:
      additionalProperties: false
      properties:
        camera:
          $ref: "#/components/schemas/Camera"
          description: "Camera: an orbit (the default), an explicit position, a path, or a camera defined in the model."
        effects:
          $ref: "#/components/schemas/Effects"
          description: Effects to apply. An empty object enables an effect with its defaults.
        lighting:
          $ref: "#/components/schemas/Lighting"
          description: Lights, exposure and tone mapping.
        metadata:
          additionalProperties:
            type: string
          description: Strings that are returned in the job and its webhook, up to 4096 bytes in total.
          type: object
        output:
          $ref: "#/components/schemas/JobOutput"
        path_tracing:
          $ref: "#/components/schemas/PathTracing"
          description: Renders with the path tracer instead of the rasterizer, for indirect light, true reflections and depth of field. An empty object enables it with its defaults.
        scene:
          $ref: "#/components/schemas/Scene"
          description: Models to render.
        seed:
          description: "Random seed for the noise in effects, and for view_set. Default: 0."
          format: int64
          maximum: 2147483647
          minimum: 0
          type: integer
        sprites:
          $ref: "#/components/schemas/Sprites"
          description: Generates a sprite sheet of directions, clips and frames, with an atlas. Changes the defaults to an orthographic camera at an elevation of 30, lighting.follow_camera, and views of 128 by 128 pixels.
        time:
          description: "Time of a still, or start time of a video, in seconds. Default: 0, the effect's default time, or for a video the first keyframe of its animation."
          format: double
          maximum: 86400
          minimum: 0
          type: number
        view_set:
          $ref: "#/components/schemas/ViewSet"
          description: Generates the views of a data set, evenly distributed around one target.
        views:
          description: Stills to render from one load of the scene, all at the same scale.
          items:
            $ref: "#/components/schemas/View"
          type: array
        webhook:
          description: HTTP or HTTPS URL that receives a signed POST request when the job ends.
          type: string
      type: object
    Keyframe:
      additionalProperties: false
      properties:
        position:
          description: Position of the model's origin, in scene units.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        time:
          description: Time of the keyframe, in seconds.
          format: double
          maximum: 86400
          minimum: 0
          type: number
      required:
        - time
        - position
      type: object
    Lighting:
      additionalProperties: false
      properties:
        ambient_occlusion:
          description: "Strength with which surfaces block the environment's light from each other. 1 approximates a path tracer, and 0 turns it off. Default: 1."
          format: double
          maximum: 2
          minimum: 0
          type: number
        bloom:
          description: "Strength of the bloom around pixels brighter than white. With the scanner or x-ray effect the default is 0.6. Default: 0."
          format: double
          maximum: 2
          minimum: 0
          type: number
        environment:
          $ref: "#/components/schemas/Environment"
          description: "Image-based lighting: a preset, or the source of an equirectangular .hdr image."
        exposure:
          description: "Linear multiplier for all light, applied before tone mapping. Default: 1."
          format: double
          maximum: 1000
          minimum: 0
          type: number
        fill_light:
          description: "Fraction of the environment's light that passes through walls and roofs, in spite of ambient occlusion. Default: 0, or up to 1 if the camera is inside a room."
          format: double
          maximum: 1
          minimum: 0
          type: number
        follow_camera:
          description: "Whether the sun, the environment and punctual_lights turn with the camera's azimuth, so that every view and frame is lit like the first. Default: false."
          type: boolean
        ground_shadow:
          $ref: "#/components/schemas/GroundShadow"
          description: "Soft shadow on an invisible ground plane under the model: true, false (the default), or an object."
        haze:
          description: "Density of fog that blends distant surfaces into the environment, as the optical depth along the diagonal of the scene's bounds. Default: 0."
          format: double
          maximum: 20
          minimum: 0
          type: number
        lights:
          description: "Intensity multiplier for the lights defined in the model; 0 disables them. Default: 1, or less if they would overexpose the image, as intensities in lux and candela do."
          format: double
          maximum: 1000
          minimum: 0
          type: number
        max_shadowed_lights:
          description: "Number of punctual lights that cast shadows: those of punctual_lights, and then the model's brightest. Default: 4."
          format: int64
          maximum: 16
          minimum: 0
          type: integer
        punctual_lights:
          description: Point, spot and directional lights, in addition to those of the model.
          items:
            $ref: "#/components/schemas/PunctualLight"
          maxItems: 64
          type: array
        shadows:
          description: "Whether the sun and the punctual lights cast shadows. Default: true."
          type: boolean
        sun:
          $ref: "#/components/schemas/Sun"
          description: Directional light.
        tone_map:
          description: "Tone mapping operator: Khronos PBR Neutral, ACES, AgX, or none, which clamps. With the scanner or x-ray effect the default is aces. Default: neutral."
          enum:
            - neutral
            - aces
            - agx
            - none
          type: string
        tone_map_unlit:
          description: "Whether tone mapping also applies to unlit materials, which otherwise show their base color exactly. Default: true if tone_map is set or an effect is on; otherwise false."
          type: boolean
      type: object
    MaterialSamples:
      additionalProperties: false
      properties:
        index:
          description: Index of the material in the file.
          format: int64
          type: integer
        name:
          type: string
        parameters:
          items:
            $ref: "#/components/schemas/TexturedParameter"
          type: array
      required:
        - name
        - index
        - parameters
      type: object
    Normalization:
      additionalProperties: false
      properties:
        offset:
          description: Translation that was applied after the scale.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        scale:
          description: Factor that was applied to the scene's coordinates.
          format: double
          type: number
      required:
        - scale
        - offset
      type: object
    ObjectDescription:
      additionalProperties: false
      properties:
        bounds:
          $ref: "#/components/schemas/Box"
          description: Bounds of the mesh in the rest pose, instances included.
        name:
          description: Name of the node, or else of its mesh.
          type: string
        node:
          description: Index of the node.
          format: int64
          type: integer
      required:
        - name
        - node
        - bounds
      type: object
    ObjectReport:
      additionalProperties: false
      properties:
        bounds:
          $ref: "#/components/schemas/Box"
        instance:
          format: int64
          type: integer
        model:
          format: int64
          type: integer
        name:
          type: string
        node:
          format: int64
          type: integer
      required:
        - name
        - model
        - node
        - bounds
      type: object
    ObraDinn:
      additionalProperties: false
      properties:
        albedo_influence:
          description: "Weight of the base color: 0 treats every surface as white, and 1 uses its base color. Default: 0.4."
          format: double
          maximum: 1
          minimum: 0
          type: number
        ambient:
          description: "Ambient light intensity, relative to the sun's. Default: 0.03."
          format: double
          maximum: 1
          minimum: 0
          type: number
        bayer_objects:
          description: Selector for objects that use the bayer8 pattern instead.
          items:
            type: string
          maxItems: 256
          type: array
        contrast:
          description: "Contrast of the tone curve. Higher values narrow the dithered range between solid dark and solid light. Default: fitted together with the gain, or 2 if gain is set."
          format: double
          maximum: 8
          minimum: 0
          type: number
        dark_color:
          description: "Overrides the palette's dark color, as sRGB #rrggbb."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        dither_frequency:
          description: "For world and uv: pattern cells per scene unit or per UV unit. Default: a cell is 2 pixels wide at the center of the subject in the first frame."
          exclusiveMinimum: 0
          format: double
          type: number
        dither_lod:
          description: "For world and uv: whether to scale the cells by powers of two so that they stay about 2 pixels wide. Default: true."
          type: boolean
        dither_pattern:
          description: "Threshold map. The fractal space ignores it. Default: blue_noise."
          enum:
            - blue_noise
            - bayer2
            - bayer4
            - bayer8
            - lines
          type: string
        dither_space:
          description: "Coordinate space of the dither pattern: world (fixed to surfaces), screen, sphere (centered on the camera), fractal (fixed to surfaces, with dots that subdivide as the camera approaches) or uv (texture coordinates). Default: world."
          enum:
            - world
            - screen
            - sphere
            - fractal
            - uv
          type: string
        dither_tile:
          $ref: "#/components/schemas/Source"
          description: Grayscale image of at most 1024x1024 pixels that replaces dither_pattern. Darker pixels are lower thresholds.
        dot_spacing:
          description: "For fractal: distance between dots, in effect pixels. Default: 4."
          format: double
          maximum: 32
          minimum: 2
          type: number
        edge_angle:
          description: "Minimum angle between normals at a crease, in degrees. Default: 30."
          format: double
          maximum: 180
          minimum: 1
          type: number
        edge_color:
          description: "Color of edge lines. With invert they are light in dark regions and dark in light regions. Default: invert."
          enum:
            - invert
            - dark
            - light
          type: string
        edge_width:
          description: "Width of edge lines, in effect pixels. Default: 1."
          format: int64
          maximum: 4
          minimum: 1
          type: integer
        edges:
          description: "Edge detection: crease draws silhouettes, creases and object boundaries; face draws every change of the face normal. Default: crease."
          enum:
            - crease
            - face
            - "off"
          type: string
        falloff:
          description: "Attenuation of the sun, the ambient light and the fill light far from falloff_center, in stops. It gives flat surfaces a gradient; 0 lights the scene evenly. Default: 1.6."
          format: double
          maximum: 8
          minimum: 0
          type: number
        falloff_center:
          description: "Point at which the light is brightest, in scene units. It turns with lighting.follow_camera. Default: on the sunward side of what the first frame shows."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        falloff_radius:
          description: "Distance from falloff_center at which half of the falloff applies, in scene units. Default: from the extent of what the first frame shows."
          exclusiveMinimum: 0
          format: double
          type: number
        fill:
          description: "Intensity of a soft light from the sun's direction that casts no shadow, relative to the sun's. It separates the planes of an interior. Default: 0.2."
          format: double
          maximum: 1
          minimum: 0
          type: number
        finish:
          description: "Output levels: crisp has two colors, and soft has the five levels that supersampling produces. Default: crisp."
          enum:
            - crisp
            - soft
          type: string
        gain:
          description: "Luminance multiplier. Default: fitted to the first frame, so that it has solid dark, mid-tones and solid light."
          format: double
          maximum: 10000
          minimum: 0.01
          type: number
        gamma:
          description: "Gamma of the tone curve. Higher values lighten the midtones. Default: 1.5."
          format: double
          maximum: 3
          minimum: 0.5
          type: number
        light_color:
          description: "Overrides the palette's light color, as sRGB #rrggbb."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        palette:
          description: "Pair of dark and light colors, named after a monochrome monitor. Default: macintosh."
          enum:
            - macintosh
            - ibm_5151
            - zenith_zvm_1240
            - commodore_1084
            - ibm_8503
            - black_white
          type: string
        pixel_size:
          description: "Size of one effect pixel, in output pixels. The other pixel sizes of this effect are in effect pixels. Default: for a video, the even number nearest to height / 450; for a still, height / 450, rounded, for screen and sphere; otherwise height / 720, rounded down."
          format: int64
          maximum: 16
          minimum: 1
          type: integer
        shadow_map_size:
          description: "Width and height of the shadow map, in texels. Default: 2048, or 4096 if the camera is inside the scene and the map is drawn only once."
          format: int64
          maximum: 4096
          minimum: 256
          type: integer
        shadow_style:
          description: "Shadow rendering: solid is always the dark color, dithered keeps the ambient and fill light, and off disables shadows. Default: dithered."
          enum:
            - solid
            - dithered
            - "off"
          type: string
        shininess:
          description: "Blinn-Phong specular exponent. Default: 32."
          format: double
          maximum: 512
          minimum: 1
          type: number
        sky:
          description: "Fraction of light pixels in the sky at the horizon. It decreases above and below the horizon, and increases toward the sun. Default: 0.08."
          format: double
          maximum: 1
          minimum: 0
          type: number
        specular:
          description: "Strength of the Blinn-Phong specular highlight. Default: 0.2."
          format: double
          maximum: 2
          minimum: 0
          type: number
        supersample:
          description: "Threshold samples per pixel along each axis. Default: 2, but 1 for screen, and for sphere with the crisp finish."
          enum:
            - 1
            - 2
          format: int64
          type: integer
      type: object
    ObraDinnReport:
      additionalProperties: false
      properties:
        parameters:
          $ref: "#/components/schemas/ObraDinn"
      required:
        - parameters
      type: object
    Output:
      additionalProperties: false
      properties:
        antialias:
          description: "Samples per pixel. Default: 4."
          enum:
            - 1
            - 4
            - 16
          format: int64
          type: integer
        background:
          description: "Background: transparent, environment, or an sRGB color as #rrggbb. Default: transparent for a still with no effect (white for jpeg); otherwise #1b1e24."
          pattern: ^(transparent|environment|#[0-9a-fA-F]{6})$
          type: string
        background_blur:
          description: "Blur of the environment as the background. Above 0, the default background is environment. Default: 0."
          format: double
          maximum: 1
          minimum: 0
          type: number
        background_gradient:
          $ref: "#/components/schemas/Gradient"
          description: Gradient from the background color, which is at the top or in the center, to another color.
        columns:
          description: "Views per row of a sprite sheet. Default: the count that makes the sheet closest to square."
          format: int64
          minimum: 1
          type: integer
        duration:
          description: "Video: duration in seconds. It makes a webp an animation. Default: the duration of the scan, animation clips, keyframes, camera path or lava_lamp loop; otherwise 6."
          exclusiveMinimum: 0
          format: double
          maximum: 86400
          type: number
        format:
          description: "File format. A video is webm, mp4, gif, or webp with a duration. With json the response is the report. Default: png."
          enum:
            - png
            - jpeg
            - webp
            - exr
            - webm
            - mp4
            - gif
            - json
          type: string
        fps:
          description: "Video: frame rate, in frames per second. Default: 30."
          format: double
          maximum: 240
          minimum: 1
          type: number
        height:
          description: "Height of one view, in pixels. Default: 1024."
          format: int64
          minimum: 1
          type: integer
        layout:
          description: "With views: a zip archive of images, one sprite sheet, or a zip archive of numbered images and transforms.json. Default: zip."
          enum:
            - zip
            - sheet
            - nerf
          type: string
        quality:
          description: "Compression quality for webm, mp4, jpeg and webp. At 100, webp is lossless, and webm is lossless after conversion to 8-bit YCbCr. The ids stage is always lossless. Default: 80."
          format: int64
          maximum: 100
          minimum: 1
          type: integer
        report:
          description: "Whether to return a zip archive of the output and report.json. Default: false."
          type: boolean
        sizes:
          description: Several widths of the same image, in pixels, as a zip archive of VIEW_WIDTH.png. Width and height then give only the aspect ratio.
          items:
            format: int64
            type: integer
          maxItems: 16
          type: array
          uniqueItems: true
        stage:
          description: "Image to return: final, depth, normals, albedo, ids, position, camera_normals, mask, roughness, metallic, flow, or an effect's intermediate image, such as scanner.uv. Default: final."
          type: string
        stages:
          description: Several stages from one render, as a zip archive of VIEW.png for final and VIEW_STAGE.png for the others. Replaces stage.
          items:
            type: string
          maxItems: 32
          type: array
          uniqueItems: true
        texture_samples:
          description: "Whether the report has samples of the main model's textures, which glimpse diff compares. The model is decoded again for them. Default: false."
          type: boolean
        width:
          description: "Width of one view, in pixels. Default: 1024."
          format: int64
          minimum: 1
          type: integer
      type: object
    Page:
      additionalProperties: false
      properties:
        jobs:
          items:
            $ref: "#/components/schemas/Job"
          type: array
        next:
          description: The value of the after parameter for the next page. Absent on the last page.
          type: string
      required:
        - jobs
      type: object
    PathTracing:
      additionalProperties: false
      properties:
        denoise:
          description: "Whether to filter the remaining noise. Default: true."
          type: boolean
        max_bounces:
          description: "Maximum number of reflections and refractions on a path. At 1 there is only direct light. Default: 8."
          format: int64
          maximum: 64
          minimum: 1
          type: integer
        samples:
          description: "Paths per pixel. Render time is proportional to it. Default: 64."
          format: int64
          maximum: 65536
          minimum: 1
          type: integer
      type: object
    Problem:
      additionalProperties: false
      properties:
        detail:
          description: What is wrong, where, and how to fix it.
          type: string
        request_id:
          description: Identifies the request in the server's log.
          type: string
        status:
          format: int64
          type: integer
        title:
          description: The reason phrase of the status.
          type: string
      required:
        - title
        - status
        - detail
        - request_id
      type: object
    Progress:
      additionalProperties: false
      properties:
        done:
          format: int64
          type: integer
        total:
          description: 0 until the frame count is known.
          format: int64
          type: integer
      required:
        - done
        - total
      type: object
    PunctualLight:
      additionalProperties: false
      properties:
        color:
          description: "Color of the light, as sRGB #rrggbb. Default: #ffffff."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        direction:
          description: "Direction in which the light shines. Required for a directional light. Default for a spot light: toward the center of the subject."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        inner_cone_angle:
          description: "Angle from a spot light's axis at which it starts to fade, in degrees. Default: 0."
          format: double
          maximum: 90
          minimum: 0
          type: number
        intensity:
          description: "Illuminance of a directional light, or of another light at a distance of 1 world unit. Default: the value that gives an illuminance of 2 at the center of the subject."
          format: double
          maximum: 1000000000000
          minimum: 0
          type: number
        outer_cone_angle:
          description: "Angle from a spot light's axis at which it has faded to 0, in degrees. Default: 45."
          exclusiveMinimum: 0
          format: double
          maximum: 90
          type: number
        position:
          description: Position in world units. Required for a point or spot light.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        range:
          description: "Distance in world units at which a point or spot light has faded to 0. Default: unlimited."
          exclusiveMinimum: 0
          format: double
          type: number
        type:
          description: Kind of light.
          enum:
            - point
            - spot
            - directional
          type: string
      required:
        - type
      type: object
    Readiness:
      additionalProperties: false
      properties:
        ready:
          description: Whether any worker has passed its self-test and accepts work.
          type: boolean
        renderer:
          description: The OpenGL renderer string of the first ready worker.
          type: string
        software:
          description: Whether any worker renders on the CPU.
          type: boolean
        version:
          type: string
        workers:
          items:
            $ref: "#/components/schemas/Status"
          type: array
      required:
        - ready
        - renderer
        - software
        - version
        - workers
      type: object
    Rect:
      additionalProperties: false
      properties:
        height:
          format: int64
          type: integer
        width:
          format: int64
          type: integer
        x:
          format: int64
          type: integer
        "y":
          format: int64
          type: integer
      required:
        - x
        - "y"
        - width
        - height
      type: object
    Report:
      additionalProperties: false
      properties:
        backdrops:
          items:
            $ref: "#/components/schemas/BackdropReport"
          type: array
        bounds:
          $ref: "#/components/schemas/Box"
        camera:
          $ref: "#/components/schemas/CameraReport"
        effects:
          $ref: "#/components/schemas/EffectReports"
        frames:
          format: int64
          type: integer
        normalization:
          $ref: "#/components/schemas/Normalization"
        objects:
          items:
            $ref: "#/components/schemas/ObjectReport"
          type: array
        projection_matrix:
          description: OpenGL projection matrix of camera, as four rows.
          items:
            items:
              format: double
              type: number
            maxItems: 4
            minItems: 4
            type: array
          maxItems: 4
          minItems: 4
          type: array
        renderer:
          type: string
        request:
          $ref: "#/components/schemas/Request"
        subject_bounds:
          $ref: "#/components/schemas/Box"
        texture_samples:
          $ref: "#/components/schemas/TextureSamples"
        textures:
          format: int64
          type: integer
        timings:
          $ref: "#/components/schemas/TimingReport"
        triangles:
          format: int64
          type: integer
        views:
          items:
            $ref: "#/components/schemas/ViewReport"
          type: array
        visible_objects:
          description: Objects in the first view of a still.
          items:
            $ref: "#/components/schemas/VisibleObjectReport"
          type: array
        warnings:
          items:
            type: string
          type: array
      required:
        - request
        - renderer
        - bounds
        - subject_bounds
        - backdrops
        - triangles
        - textures
        - frames
        - camera
        - projection_matrix
        - objects
        - effects
        - warnings
        - timings
      type: object
    Request:
      additionalProperties: false
      properties:
        camera:
          $ref: "#/components/schemas/Camera"
          description: "Camera: an orbit (the default), an explicit position, a path, or a camera defined in the model."
        effects:
          $ref: "#/components/schemas/Effects"
          description: Effects to apply. An empty object enables an effect with its defaults.
        lighting:
          $ref: "#/components/schemas/Lighting"
          description: Lights, exposure and tone mapping.
        output:
          $ref: "#/components/schemas/Output"
          description: Format and size of the output file.
        path_tracing:
          $ref: "#/components/schemas/PathTracing"
          description: Renders with the path tracer instead of the rasterizer, for indirect light, true reflections and depth of field. An empty object enables it with its defaults.
        scene:
          $ref: "#/components/schemas/Scene"
          description: Models to render.
        seed:
          description: "Random seed for the noise in effects, and for view_set. Default: 0."
          format: int64
          maximum: 2147483647
          minimum: 0
          type: integer
        sprites:
          $ref: "#/components/schemas/Sprites"
          description: Generates a sprite sheet of directions, clips and frames, with an atlas. Changes the defaults to an orthographic camera at an elevation of 30, lighting.follow_camera, and views of 128 by 128 pixels.
        time:
          description: "Time of a still, or start time of a video, in seconds. Default: 0, the effect's default time, or for a video the first keyframe of its animation."
          format: double
          maximum: 86400
          minimum: 0
          type: number
        view_set:
          $ref: "#/components/schemas/ViewSet"
          description: Generates the views of a data set, evenly distributed around one target.
        views:
          description: Stills to render from one load of the scene, all at the same scale.
          items:
            $ref: "#/components/schemas/View"
          type: array
      type: object
    Result:
      additionalProperties: false
      properties:
        bytes:
          format: int64
          type: integer
        content_type:
          type: string
        uploaded:
          description: Whether the file was sent to output.upload_url instead of being stored.
          type: boolean
        warnings:
          items:
            type: string
          type: array
      required:
        - content_type
        - bytes
      type: object
    Scanner:
      additionalProperties: false
      properties:
        arc:
          description: "Angle of the scanned sector, in degrees. Default: 120."
          format: double
          maximum: 360
          minimum: 1
          type: number
        color:
          description: "Color of the rings, glow and silhouettes, as sRGB #rrggbb. Default: #6d83ff."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        danger_depth:
          description: "Minimum depth of dangerous water, in scene units. Caution icons start at half this depth. Default: the smaller of 1.8 and 0.054 × range."
          exclusiveMinimum: 0
          format: double
          type: number
        danger_flash:
          description: "Strength of the flash that a danger icon shows when the wavefront reaches it. Default: 1."
          format: double
          maximum: 4
          minimum: 0
          type: number
        danger_radius:
          description: "Radius within which dangerous ground is marked, in scene units. Default: 0.75 × range."
          exclusiveMinimum: 0
          format: double
          type: number
        danger_slope:
          description: "Minimum slope of dangerous ground, in degrees. Caution icons start at half this slope. Default: 45."
          format: double
          maximum: 90
          minimum: 1
          type: number
        danger_step:
          description: "Minimum height of a dangerous wall, step or ledge between grid points, in scene units. Default: 0.5 × icon_spacing."
          exclusiveMinimum: 0
          format: double
          type: number
        darken:
          description: "Fraction by which the ground behind the wavefront is darkened, which keeps the scan visible on bright surfaces. Default: 0.65."
          format: double
          maximum: 1
          minimum: 0
          type: number
        darken_width:
          description: "Width of the darkened band, in scene units. Default: 0.6 × range."
          exclusiveMinimum: 0
          format: double
          type: number
        dim:
          description: "Strength of the dimming of bright surfaces in the scanned area, from 0 (none) to 1. Dark surfaces keep their brightness. Default: 0.8."
          format: double
          maximum: 1
          minimum: 0
          type: number
        direction:
          description: "Direction of the scan: [x, z], or [x, y, z] with y ignored. Default: the view direction if the origin is under the camera; otherwise toward the center of the subject."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 2
          type: array
        easing:
          description: "Easing curve of the wavefront radius: burst is a cubic Hermite spline that eases in over the first fifth of the sweep and eases out over the rest; linear has constant speed. Default: burst."
          enum:
            - burst
            - linear
          type: string
        fade_duration:
          description: "Duration of the fade-out after the sweep, in seconds. Default: 1."
          format: double
          maximum: 10
          minimum: 0
          type: number
        flicker:
          description: "Flicker amplitude of the danger icons, from 0 (none) to 1. Default: 0.35."
          format: double
          maximum: 1
          minimum: 0
          type: number
        flicker_rate:
          description: "Flicker frequency, in hertz. At the default, the icons are brightest at the default time of a still. Default: 6.4."
          format: double
          maximum: 15
          minimum: 0
          type: number
        foliage:
          description: "Selector for foliage. Default: extras.surface=foliage, or a name that contains the word grass, bush or foliage."
          items:
            type: string
          maxItems: 256
          type: array
        foliage_lift:
          description: "Height of an icon above foliage, in scene units. Default: 0.5 × icon_spacing."
          format: double
          minimum: 0
          type: number
        front_intensity:
          description: "Intensity of the front line. Default: 6."
          format: double
          maximum: 20
          minimum: 0
          type: number
        front_line:
          description: "Position of the white front line: continuous follows the wavefront, and snapped uses the outermost ring. Default: continuous."
          enum:
            - continuous
            - snapped
          type: string
        front_width:
          description: "Width of the front line, in pixels at an image height of 720. Default: 2.5."
          format: double
          maximum: 12
          minimum: 0
          type: number
        glow:
          description: "Strength of the glow behind the wavefront. Default: 1."
          format: double
          maximum: 4
          minimum: 0
          type: number
        glow_width:
          description: "Width of the glow behind the wavefront, in scene units. Default: 0.06 × range."
          exclusiveMinimum: 0
          format: double
          type: number
        icon_hsv:
          description: "Offsets added to the hue, saturation and value of the icons, each from -1 to 1. Default: [0,0.05,0.2]."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        icon_lift:
          description: "Height of an icon above ground or water, in scene units. Default: 0.25 × icon_spacing."
          format: double
          minimum: 0
          type: number
        icon_opacity:
          description: "Opacity of the icons. Default: 1."
          format: double
          maximum: 1
          minimum: 0
          type: number
        icon_size:
          description: "Width and height of an icon, in scene units; at most 4 × icon_spacing. Default: 0.8 × icon_spacing."
          exclusiveMinimum: 0
          format: double
          type: number
        icon_spacing:
          description: "Spacing of the icon grid, in scene units. The grid may have at most 65,535 points. Default: danger_radius / 32."
          exclusiveMinimum: 0
          format: double
          type: number
        icons:
          description: "Whether to mark the ground with icons. Default: true."
          type: boolean
        intensity:
          description: "Intensity multiplier for color. Default: 1.6."
          format: double
          maximum: 20
          minimum: 0
          type: number
        interval_duration:
          description: "Duration of one icon pulse, in seconds. Default: 2."
          format: double
          maximum: 10
          minimum: 0.5
          type: number
        intervals:
          description: "Number of icon pulses, including the first. Default: 6."
          format: int64
          maximum: 12
          minimum: 1
          type: integer
        line_spacing:
          description: "Distance between rings, in scene units. Default: range / 40."
          exclusiveMinimum: 0
          format: double
          type: number
        line_width:
          description: "Width of a ring, in pixels at an image height of 720. Default: 1.25."
          format: double
          maximum: 8
          minimum: 0
          type: number
        near_fade:
          description: "Distances from the origin, in scene units, between which rings and silhouettes fade in. Default: 0.02 × range and 0.08 × range."
          items:
            format: double
            type: number
          maxItems: 2
          minItems: 2
          type: array
        origin:
          description: "Origin of the scan, in scene units: [x, y, z], or [x, z] to project it onto the ground. Default: the ground under the camera, or at the camera's side of the subject."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 2
          type: array
        range:
          description: "Final radius of the wavefront, in scene units. Default: fitted to the surfaces that the first frame's camera sees. A fitted range also makes the default spacings finer, by up to 2.6 times, if most of a first-person view is near the origin."
          exclusiveMinimum: 0
          format: double
          type: number
        safe_radius:
          description: "Radius within which other ground is marked, in scene units; at most danger_radius. Default: 0.8 × danger_radius."
          format: double
          minimum: 0
          type: number
        side_softness:
          description: "Softness of the sector's sides. Higher values fade more gradually. Default: 0.64."
          format: double
          maximum: 1
          minimum: 0.01
          type: number
        silhouette:
          description: "Strength of the silhouette outlines around objects. Default: 1."
          format: double
          maximum: 4
          minimum: 0
          type: number
        silhouette_width:
          description: "Width of the silhouette outlines, in pixels at an image height of 720. Default: 1."
          format: double
          maximum: 4
          minimum: 1
          type: number
        slippery:
          description: "Selector for slippery surfaces. Default: extras.surface=slippery, or a name that contains the word ice or slippery."
          items:
            type: string
          maxItems: 256
          type: array
        sweep_duration:
          description: "Time for the wavefront to reach range, in seconds. Default: 2."
          format: double
          maximum: 30
          minimum: 0.1
          type: number
        trail_fade:
          description: "Distances behind the wavefront, in scene units, between which rings and silhouettes fade out. Default: 0.4 × range and 0.6 × range."
          items:
            format: double
            type: number
          maxItems: 2
          minItems: 2
          type: array
        water:
          description: "Selector for water. Default: extras.surface=water, or a name that contains the word water, river, lake, sea or ocean."
          items:
            type: string
          maxItems: 256
          type: array
      type: object
    ScannerIcon:
      additionalProperties: false
      properties:
        cell:
          items:
            format: int64
            type: integer
          maxItems: 2
          minItems: 2
          type: array
        depth:
          format: double
          type: number
        level:
          format: int64
          type: integer
        position:
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        slope:
          format: double
          type: number
        step:
          type: boolean
        surface:
          type: string
      required:
        - position
        - cell
        - surface
        - level
        - slope
      type: object
    ScannerReport:
      additionalProperties: false
      properties:
        icons:
          items:
            $ref: "#/components/schemas/ScannerIcon"
          type: array
        parameters:
          $ref: "#/components/schemas/Scanner"
        points:
          format: int64
          type: integer
        shares:
          $ref: "#/components/schemas/ScannerShares"
      required:
        - parameters
        - points
        - shares
        - icons
      type: object
    ScannerShares:
      additionalProperties: false
      properties:
        caution:
          format: double
          type: number
        dangerous:
          format: double
          type: number
        safe:
          format: double
          type: number
      required:
        - safe
        - caution
        - dangerous
      type: object
    Scene:
      additionalProperties: false
      properties:
        add:
          description: Additional models, each with its own source. Automatic framing includes them.
          items:
            $ref: "#/components/schemas/Addition"
          maxItems: 256
          type: array
        animation:
          description: "Animation clip, by name or by an index such as \"#2\", or \"none\". Clips loop. Default: the first clip that moves, together with later clips that animate other nodes; none for a still without a time."
          type: string
        asset:
          description: Asset ID returned by POST /assets.
          pattern: ^[0-9a-f]{64}$
          type: string
        data:
          contentEncoding: base64
          description: File content, encoded as base64.
          type: string
        entry:
          description: Path of the model to load from a zip archive that contains several.
          type: string
        file:
          description: Name of a file in this multipart upload.
          type: string
        hide:
          description: "Selector for the objects not to draw: names of nodes, meshes, materials or added models (with the wildcards * and ?), node indices such as #2, extras.KEY, @lines or @points."
          items:
            type: string
          maxItems: 256
          type: array
        ignore_missing_files:
          description: "Draw a material without its missing or unreadable textures and add a warning, instead of failing with 422. Default: false."
          type: boolean
        index:
          description: "Index of the glTF scene to render. Default: the file's default scene."
          format: int64
          minimum: 0
          type: integer
        normalize:
          description: "Whether to scale and move the whole scene into the cube from -0.5 to 0.5, as it is at time 0. Default: false."
          type: boolean
        path:
          description: File path under the server's --scene-root.
          type: string
        rotation:
          description: Euler angles in degrees, applied around X, then Y, then Z.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        sample:
          description: Built-in scene to use instead of a file. It provides its own camera and lighting defaults.
          enum:
            - shapes
            - ship
            - valley
            - warehouse
          type: string
        scale:
          description: "Uniform scale factor. Default: 1."
          exclusiveMinimum: 0
          format: double
          type: number
        translation:
          description: Position of the model's origin, in scene units.
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
        up_axis:
          description: "Vertical axis of the file. Default: z for STL and 3MF, y for other formats."
          enum:
            - "y"
            - z
          type: string
        url:
          description: HTTP or HTTPS URL of the file.
          type: string
        variant:
          description: KHR_materials_variants variant, by name or by an index such as "#2".
          type: string
      type: object
    Source:
      additionalProperties: false
      properties:
        asset:
          description: Asset ID returned by POST /assets.
          pattern: ^[0-9a-f]{64}$
          type: string
        data:
          contentEncoding: base64
          description: File content, encoded as base64.
          type: string
        file:
          description: Name of a file in this multipart upload.
          type: string
        path:
          description: File path under the server's --scene-root.
          type: string
        url:
          description: HTTP or HTTPS URL of the file.
          type: string
      type: object
    Sprites:
      additionalProperties: false
      properties:
        clips:
          description: "Animation clips of the main model, by name or by an index such as \"#2\". Default: the scene's animation."
          items:
            type: string
          maxItems: 256
          type: array
          uniqueItems: true
        directions:
          description: "Number of directions, in equal steps of azimuth from camera.azimuth or 0. Default: 8."
          format: int64
          maximum: 360
          minimum: 1
          type: integer
        frames:
          description: "Number of frames of each clip, evenly spaced over one loop. Default: 8 with clips; otherwise 1."
          format: int64
          maximum: 1000
          minimum: 1
          type: integer
        pivot:
          description: "Point that is at the same position in every sprite, in scene units. Default: the origin, or the center of the model's base if the origin is not under the model."
          items:
            format: double
            type: number
          maxItems: 3
          minItems: 3
          type: array
      type: object
    Status:
      additionalProperties: false
      properties:
        ready:
          description: Whether the worker has passed its self-test and accepts work.
          type: boolean
        renderer:
          description: The OpenGL renderer string of its device.
          type: string
        restarts:
          description: Number of times its process has been restarted.
          format: int64
          type: integer
        running:
          description: Number of requests and jobs in progress.
          format: int64
          type: integer
        software:
          description: Whether it renders on the CPU.
          type: boolean
      required:
        - ready
        - renderer
        - software
        - running
        - restarts
      type: object
    Sun:
      additionalProperties: false
      properties:
        angular_radius:
          description: "Angular radius of the sun's disk, in degrees. Shadows soften with it, and with the distance from their caster. Default: 3, or 0 if ambient_occlusion is 0."
          format: double
          maximum: 15
          minimum: 0
          type: number
        azimuth:
          description: "Angle around the Y axis, in degrees. At 0 the light comes from +Z, at 90 from +X. Default: 45 degrees to the right of the camera in the first frame."
          format: double
          maximum: 3600
          minimum: -3600
          type: number
        color:
          description: "Color of the light, as sRGB #rrggbb. Default: #ffffff, or what the preset sets."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        elevation:
          description: "Angle above the horizontal plane, in degrees. Default: 50, or what the preset sets."
          format: double
          maximum: 90
          minimum: -90
          type: number
        intensity:
          description: "Illuminance. At pi, a white surface that faces the sun has a linear value of 1. Default: what the preset sets, which is 1.2 for studio. With uniform, none or an image it is 0, or 2 if the azimuth, elevation or color is set."
          format: double
          maximum: 100
          minimum: 0
          type: number
      type: object
    TextureSamples:
      additionalProperties: false
      properties:
        images:
          description: For each image, its 8-bit RGBA values at the same 4,096 texture coordinates.
          items:
            contentEncoding: base64
            type: string
          type: array
        materials:
          description: The materials that are drawn, in any variant.
          items:
            $ref: "#/components/schemas/MaterialSamples"
          type: array
      required:
        - images
        - materials
      type: object
    TexturedParameter:
      additionalProperties: false
      properties:
        channel:
          description: Index of the channel, from 0 for red to 3 for alpha.
          format: int64
          type: integer
        factor:
          description: Factor that the material applies to the encoded values, clamped to the range from -1 to 1.
          format: float
          type: number
        image:
          description: Index in images.
          format: int64
          type: integer
        name:
          description: Name of the parameter, such as roughness or normal. A vector has an entry for each channel.
          type: string
      required:
        - name
        - image
        - channel
        - factor
      type: object
    TimingReport:
      additionalProperties: false
      properties:
        gpu_ms:
          format: double
          type: number
        passes:
          additionalProperties:
            format: double
            type: number
          type: object
        stages:
          additionalProperties:
            format: double
            type: number
          type: object
      required:
        - stages
        - passes
        - gpu_ms
      type: object
    View:
      additionalProperties: false
      properties:
        camera:
          $ref: "#/components/schemas/Camera"
          description: Overrides the corresponding fields of the request's camera.
        name:
          description: "Name of the view in the report and in the zip archive. Default: its number."
          maxLength: 100
          type: string
        time:
          description: "Time of the view, in seconds. Default: the request's time."
          format: double
          maximum: 86400
          minimum: 0
          type: number
      type: object
    ViewReport:
      additionalProperties: false
      properties:
        camera:
          $ref: "#/components/schemas/CameraReport"
        file:
          description: File of the first stage in the largest size.
          type: string
        name:
          type: string
        projection_matrix:
          description: OpenGL projection matrix as four rows.
          items:
            items:
              format: double
              type: number
            maxItems: 4
            minItems: 4
            type: array
          maxItems: 4
          minItems: 4
          type: array
        rect:
          $ref: "#/components/schemas/Rect"
        time:
          format: double
          type: number
        visible_objects:
          items:
            $ref: "#/components/schemas/VisibleObjectReport"
          type: array
      required:
        - name
        - time
        - camera
        - projection_matrix
        - visible_objects
      type: object
    ViewSet:
      additionalProperties: false
      properties:
        count:
          description: "Number of views. Default: 24."
          format: int64
          maximum: 100000
          minimum: 1
          type: integer
        distance:
          description: "Minimum and maximum distance from the target, in scene units. Default: camera.distance."
          items:
            format: double
            type: number
          maxItems: 2
          minItems: 2
          type: array
        elevation:
          description: "Minimum and maximum elevation, in degrees. Default: camera.elevation or 20 for orbit, [0, 90] for hemisphere, and [-90, 90] for sphere."
          items:
            format: double
            type: number
          maxItems: 2
          minItems: 2
          type: array
        fov:
          description: "Minimum and maximum vertical field of view, in degrees. Default: camera.fov."
          items:
            format: double
            type: number
          maxItems: 2
          minItems: 2
          type: array
        kind:
          description: "Distribution of the cameras: equal steps of azimuth, or a low-discrepancy sequence over the upper hemisphere or the sphere. The request's seed varies it. Default: orbit."
          enum:
            - orbit
            - hemisphere
            - sphere
          type: string
      type: object
    VisibleObjectReport:
      additionalProperties: false
      properties:
        object:
          description: Index in the report's objects.
          format: int64
          type: integer
        pixels:
          description: Number of visible pixels.
          format: int64
          type: integer
        rect:
          $ref: "#/components/schemas/Rect"
          description: Bounding box of the visible pixels, relative to the view.
      required:
        - object
        - rect
        - pixels
      type: object
    WebhookState:
      additionalProperties: false
      properties:
        attempts:
          description: Number of calls so far.
          format: int64
          type: integer
        error:
          description: Why the latest call failed.
          type: string
        status:
          enum:
            - pending
            - delivered
            - abandoned
          type: string
      required:
        - status
        - attempts
      type: object
    XRay:
      additionalProperties: false
      properties:
        band:
          description: "For lava_lamp: with even, the bands cover a constant fraction of the surface; with classic, they grow and disappear during each loop. Default: even."
          enum:
            - even
            - classic
          type: string
        color:
          description: "Color of the highlight, as sRGB #rrggbb. Default: #ff0000, or #ffffff for flat."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        dim:
          description: "Strength of the dimming of bright surfaces, and of the occluders under a highlight, from 0 (none) to 1. A still without a highlight is not dimmed. Default: 0.65."
          format: double
          maximum: 1
          minimum: 0
          type: number
        fill:
          description: "For fresnel and lava_lamp: alpha of the solid layer of color under the highlight. Default: 0.12."
          format: double
          maximum: 1
          minimum: 0
          type: number
        fresnel_power:
          description: "Exponent of the Fresnel term. Higher values make the rim thinner. Default: 2."
          format: double
          maximum: 16
          minimum: 0.1
          type: number
        groups:
          description: Additional sets of targets, each with its own style. A field that a group omits takes the value of the enclosing object. An object that several groups select belongs to the first.
          items:
            $ref: "#/components/schemas/XRayGroup"
          maxItems: 1024
          type: array
        intensity:
          description: "Intensity multiplier for color. Values above 1 cause bloom. Default: 12, or 1 for flat."
          format: double
          maximum: 50
          minimum: 0
          type: number
        layers:
          description: "Occluded surfaces to draw: only the nearest, or all of them. Default: nearest."
          enum:
            - nearest
            - all
          type: string
        material:
          description: "Material of the occluded parts: flat is a solid color, fresnel is a rim glow, and lava_lamp is animated noise bands. Default: fresnel."
          enum:
            - flat
            - fresnel
            - lava_lamp
          type: string
        noise_mapping:
          description: "For lava_lamp: noise coordinates. polar and planar are projected along Z, solid uses the 3D position, and uv uses the mesh's texture coordinates. Default: polar."
          enum:
            - polar
            - planar
            - solid
            - uv
          type: string
        noise_scale:
          description: "For lava_lamp: spatial frequency of the noise. Higher values make the pattern finer. Default: 25."
          format: double
          maximum: 500
          minimum: 0.1
          type: number
        opacity:
          description: "Opacity of the whole highlight, including its fill and outline. Default: 1."
          format: double
          maximum: 1
          minimum: 0
          type: number
        outline_width:
          description: "For fresnel and lava_lamp: width of the outline inside the occluded silhouette, in pixels at an image height of 720. Default: 1."
          format: double
          maximum: 8
          minimum: 0
          type: number
        reveal:
          description: "When a target is highlighted: always, or only after the scanner's wavefront has reached it. Default: always."
          enum:
            - always
            - scanner
          type: string
        speed:
          description: "For lava_lamp: animation speed, in loops per second. Default: 0.25."
          format: double
          maximum: 4
          minimum: -4
          type: number
        targets:
          description: "Selector for the objects to highlight: names of nodes, meshes, materials or added models (with the wildcards * and ?), node indices such as #2, or extras.KEY. Default: objects with extras.xray; otherwise skinned meshes; otherwise, or if those are in plain view in a still, the most occluded whole object."
          items:
            type: string
          maxItems: 256
          type: array
        thickness:
          description: "For lava_lamp: width of the interval of noise values that forms a band. Default: 0.15, or 0.05 for classic."
          format: double
          maximum: 1
          minimum: 0
          type: number
      type: object
    XRayGroup:
      additionalProperties: false
      properties:
        band:
          description: "For lava_lamp: with even, the bands cover a constant fraction of the surface; with classic, they grow and disappear during each loop. Default: even."
          enum:
            - even
            - classic
          type: string
        color:
          description: "Color of the highlight, as sRGB #rrggbb. Default: #ff0000, or #ffffff for flat."
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        fill:
          description: "For fresnel and lava_lamp: alpha of the solid layer of color under the highlight. Default: 0.12."
          format: double
          maximum: 1
          minimum: 0
          type: number
        fresnel_power:
          description: "Exponent of the Fresnel term. Higher values make the rim thinner. Default: 2."
          format: double
          maximum: 16
          minimum: 0.1
          type: number
        intensity:
          description: "Intensity multiplier for color. Values above 1 cause bloom. Default: 12, or 1 for flat."
          format: double
          maximum: 50
          minimum: 0
          type: number
        layers:
          description: "Occluded surfaces to draw: only the nearest, or all of them. Default: nearest."
          enum:
            - nearest
            - all
          type: string
        material:
          description: "Material of the occluded parts: flat is a solid color, fresnel is a rim glow, and lava_lamp is animated noise bands. Default: fresnel."
          enum:
            - flat
            - fresnel
            - lava_lamp
          type: string
        noise_mapping:
          description: "For lava_lamp: noise coordinates. polar and planar are projected along Z, solid uses the 3D position, and uv uses the mesh's texture coordinates. Default: polar."
          enum:
            - polar
            - planar
            - solid
            - uv
          type: string
        noise_scale:
          description: "For lava_lamp: spatial frequency of the noise. Higher values make the pattern finer. Default: 25."
          format: double
          maximum: 500
          minimum: 0.1
          type: number
        opacity:
          description: "Opacity of the whole highlight, including its fill and outline. Default: 1."
          format: double
          maximum: 1
          minimum: 0
          type: number
        outline_width:
          description: "For fresnel and lava_lamp: width of the outline inside the occluded silhouette, in pixels at an image height of 720. Default: 1."
          format: double
          maximum: 8
          minimum: 0
          type: number
        reveal:
          description: "When a target is highlighted: always, or only after the scanner's wavefront has reached it. Default: always."
          enum:
            - always
            - scanner
          type: string
        speed:
          description: "For lava_lamp: animation speed, in loops per second. Default: 0.25."
          format: double
          maximum: 4
          minimum: -4
          type: number
        targets:
          description: "Selector for the objects to highlight: names of nodes, meshes, materials or added models (with the wildcards * and ?), node indices such as #2, or extras.KEY. Default: objects with extras.xray; otherwise skinned meshes; otherwise, or if those are in plain view in a still, the most occluded whole object."
          items:
            type: string
          maxItems: 256
          type: array
        thickness:
          description: "For lava_lamp: width of the interval of noise values that forms a band. Default: 0.15, or 0.05 for classic."
          format: double
          maximum: 1
          minimum: 0
          type: number
      type: object
    XrayReport:
      additionalProperties: false
      properties:
        parameters:
          $ref: "#/components/schemas/XRay"
        target_count:
          format: int64
          type: integer
        targets:
          items:
            $ref: "#/components/schemas/XrayTargetReport"
          type: array
      required:
        - parameters
        - target_count
        - targets
      type: object
    XrayTargetReport:
      additionalProperties: false
      properties:
        box:
          oneOf:
            - $ref: "#/components/schemas/Rect"
            - type: "null"
        frames:
          items:
            $ref: "#/components/schemas/XrayVisibility"
          type: array
        group:
          format: int64
          type: integer
        hidden_share:
          format: double
          type: number
        name:
          type: string
        objects:
          items:
            format: int64
            type: integer
          type: array
        pixels:
          format: int64
          type: integer
        revealed:
          type: boolean
      required:
        - name
        - group
        - objects
        - hidden_share
        - pixels
        - box
        - revealed
      type: object
    XrayVisibility:
      additionalProperties: false
      properties:
        box:
          oneOf:
            - $ref: "#/components/schemas/Rect"
            - type: "null"
        hidden_share:
          format: double
          type: number
        pixels:
          format: int64
          type: integer
        revealed:
          type: boolean
      required:
        - hidden_share
        - pixels
        - box
        - revealed
      type: object
  securitySchemes:
    key:
      description: Required if the server has keys.
      scheme: bearer
      type: http
info:
  description: Renders 3D scenes to images and videos. In a request, null is equivalent to an absent field.
  license:
    identifier: Apache-2.0
    name: Apache-2.0
  title: Glimpse
  version: "1"
openapi: 3.1.0
paths:
  /assets:
    get:
      operationId: listAssets
      parameters:
        - description: "Maximum number of items in the page. Default: 100."
          in: query
          name: limit
          schema:
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next field of the previous page.
          in: query
          name: after
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AssetPage"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: List assets, oldest first
    post:
      operationId: putAsset
      parameters:
        - description: The model to describe, in a zip that contains several.
          in: query
          name: entry
          schema:
            type: string
        - description: "Seconds until the asset expires. Default: never."
          in: query
          name: ttl
          schema:
            maximum: 31536000
            minimum: 1
            type: integer
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Asset"
          description: OK
          headers:
            Location:
              description: The path of the new resource.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Store a model, a zip or an .hdr, and return its description
  /assets/{id}:
    delete:
      operationId: deleteAsset
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "204":
          description: No Content
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Delete an asset. Jobs that are already queued can still read it
    get:
      operationId: getAsset
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Asset"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Get an asset's description
  /assets/{id}/render:
    get:
      operationId: renderAsset
      parameters:
        - description: The ETag of a copy that the client has.
          in: header
          name: If-None-Match
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: output.antialias
          schema:
            description: "Samples per pixel. Default: 4."
            enum:
              - 1
              - 4
              - 16
            format: int64
            type: integer
        - explode: false
          in: query
          name: output.background
          schema:
            description: "Background: transparent, environment, or an sRGB color as #rrggbb. Default: transparent for a still with no effect (white for jpeg); otherwise #1b1e24."
            pattern: ^(transparent|environment|#[0-9a-fA-F]{6})$
            type: string
        - explode: false
          in: query
          name: output.background_blur
          schema:
            description: "Blur of the environment as the background. Above 0, the default background is environment. Default: 0."
            format: double
            maximum: 1
            minimum: 0
            type: number
        - explode: false
          in: query
          name: output.background_gradient.color
          schema:
            description: "Color at the bottom or in the corners, as sRGB #rrggbb. Default: no gradient."
            pattern: ^#[0-9a-fA-F]{6}$
            type: string
        - explode: false
          in: query
          name: output.background_gradient.shape
          schema:
            description: "Shape of the gradient. Default: vertical."
            enum:
              - vertical
              - radial
            type: string
        - explode: false
          in: query
          name: output.columns
          schema:
            description: "Views per row of a sprite sheet. Default: the count that makes the sheet closest to square."
            format: int64
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: output.duration
          schema:
            description: "Video: duration in seconds. It makes a webp an animation. Default: the duration of the scan, animation clips, keyframes, camera path or lava_lamp loop; otherwise 6."
            exclusiveMinimum: 0
            format: double
            maximum: 86400
            type: number
        - explode: false
          in: query
          name: output.format
          schema:
            description: "File format. A video is webm, mp4, gif, or webp with a duration. With json the response is the report. Default: png."
            enum:
              - png
              - jpeg
              - webp
              - exr
              - webm
              - mp4
              - gif
              - json
            type: string
        - explode: false
          in: query
          name: output.fps
          schema:
            description: "Video: frame rate, in frames per second. Default: 30."
            format: double
            maximum: 240
            minimum: 1
            type: number
        - explode: false
          in: query
          name: output.height
          schema:
            description: "Height of one view, in pixels. Default: 1024."
            format: int64
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: output.layout
          schema:
            description: "With views: a zip archive of images, one sprite sheet, or a zip archive of numbered images and transforms.json. Default: zip."
            enum:
              - zip
              - sheet
              - nerf
            type: string
        - explode: false
          in: query
          name: output.quality
          schema:
            description: "Compression quality for webm, mp4, jpeg and webp. At 100, webp is lossless, and webm is lossless after conversion to 8-bit YCbCr. The ids stage is always lossless. Default: 80."
            format: int64
            maximum: 100
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: output.report
          schema:
            description: "Whether to return a zip archive of the output and report.json. Default: false."
            type: boolean
        - explode: false
          in: query
          name: output.sizes
          schema:
            description: Several widths of the same image, in pixels, as a zip archive of VIEW_WIDTH.png. Width and height then give only the aspect ratio.
            items:
              format: int64
              type: integer
            maxItems: 16
            type: array
            uniqueItems: true
        - explode: false
          in: query
          name: output.stage
          schema:
            description: "Image to return: final, depth, normals, albedo, ids, position, camera_normals, mask, roughness, metallic, flow, or an effect's intermediate image, such as scanner.uv. Default: final."
            type: string
        - explode: false
          in: query
          name: output.stages
          schema:
            description: Several stages from one render, as a zip archive of VIEW.png for final and VIEW_STAGE.png for the others. Replaces stage.
            items:
              type: string
            maxItems: 32
            type: array
            uniqueItems: true
        - explode: false
          in: query
          name: output.texture_samples
          schema:
            description: "Whether the report has samples of the main model's textures, which glimpse diff compares. The model is decoded again for them. Default: false."
            type: boolean
        - explode: false
          in: query
          name: output.width
          schema:
            description: "Width of one view, in pixels. Default: 1024."
            format: int64
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: camera.aperture
          schema:
            description: "Path tracing: diameter of the lens, in scene units, for depth of field. Default: 0, at which everything is in focus."
            format: double
            minimum: 0
            type: number
        - explode: false
          in: query
          name: camera.azimuth
          schema:
            description: "Orbit: angle around the Y axis, in degrees. At 0 the camera is on the +Z side of the target, at 90 on the +X side. Default: 30, unless elevation is also absent and a flat model faces another way."
            format: double
            maximum: 3600
            minimum: -3600
            type: number
        - explode: false
          in: query
          name: camera.distance
          schema:
            description: "Orbit: distance from the target, in scene units. Default: the smallest distance that leaves the margin."
            exclusiveMinimum: 0
            format: double
            type: number
        - explode: false
          in: query
          name: camera.elevation
          schema:
            description: "Orbit: angle above the horizontal plane, in degrees. Default: 20, unless azimuth is also absent and the model is flat or roofless."
            format: double
            maximum: 90
            minimum: -90
            type: number
        - explode: false
          in: query
          name: camera.far
          schema:
            description: "Depth that the depth stage of a png maps to its maximum, in scene units. It does not clip. Default: the farthest point of the scene's bounds in any view."
            exclusiveMinimum: 0
            format: double
            type: number
        - explode: false
          in: query
          name: camera.focus
          schema:
            description: "Selector for the objects to frame or look at, as in scene.hide. Default: everything visible except backdrops."
            items:
              type: string
            maxItems: 256
            type: array
        - explode: false
          in: query
          name: camera.focus_distance
          schema:
            description: "Path tracing: distance of the focal plane, in scene units. Default: that of the surface at the center of the image."
            exclusiveMinimum: 0
            format: double
            type: number
        - explode: false
          in: query
          name: camera.fov
          schema:
            description: "Perspective: vertical field of view, in degrees. Default: 30 with an automatic distance; otherwise 45."
            format: double
            maximum: 170
            minimum: 0.1
            type: number
        - explode: false
          in: query
          name: camera.height
          schema:
            description: "Orthographic: height of the view volume, in scene units. Default: fitted to the model."
            exclusiveMinimum: 0
            format: double
            type: number
        - explode: false
          in: query
          name: camera.intrinsics.cx
          schema:
            description: Distance of the principal point from the left edge, in pixels.
            format: double
            maximum: 100000
            minimum: -100000
            type: number
        - explode: false
          in: query
          name: camera.intrinsics.cy
          schema:
            description: Distance of the principal point from the top edge, in pixels.
            format: double
            maximum: 100000
            minimum: -100000
            type: number
        - explode: false
          in: query
          name: camera.intrinsics.fx
          schema:
            description: Horizontal focal length in pixels or, if orthographic, pixels per scene unit.
            exclusiveMinimum: 0
            format: double
            type: number
        - explode: false
          in: query
          name: camera.intrinsics.fy
          schema:
            description: Vertical focal length in pixels or, if orthographic, pixels per scene unit.
            exclusiveMinimum: 0
            format: double
            type: number
        - explode: false
          in: query
          name: camera.intrinsics.height
          schema:
            description: Height of the image that the other values refer to, in pixels. They are scaled to output.height, which is the default.
            format: int64
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: camera.intrinsics.width
          schema:
            description: "Width of the image that the other values refer to, in pixels. Default: output.width."
            format: int64
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: camera.margin
          schema:
            description: "Orbit: padding on each side of the model, as a fraction of the image size. Default: 0.05."
            format: double
            maximum: 0.45
            minimum: 0
            type: number
        - explode: false
          in: query
          name: camera.name
          schema:
            description: Camera defined in the model, by name or by an index such as "#2".
            maxLength: 1024
            type: string
        - explode: false
          in: query
          name: camera.near
          schema:
            description: "Depth that the depth stage of a png maps to its minimum, in scene units. It does not clip. Default: the nearest point of the scene's bounds in any view."
            format: double
            minimum: 0
            type: number
        - explode: false
          in: query
          name: camera.position
          schema:
            description: Camera position in scene units. Replaces the orbit.
            items:
              format: double
              type: number
            maxItems: 3
            minItems: 3
            type: array
        - explode: false
          in: query
          name: camera.projection
          schema:
            description: "Projection type. Default: perspective."
            enum:
              - perspective
              - orthographic
            type: string
        - explode: false
          in: query
          name: camera.target
          schema:
            description: "Point that the camera looks at, in scene units. Default: the center of the framed objects."
            items:
              format: double
              type: number
            maxItems: 3
            minItems: 3
            type: array
        - explode: false
          in: query
          name: camera.turntable
          schema:
            description: "Video: total rotation around the target, in degrees. Default: 360 if nothing else is animated."
            format: double
            maximum: 36000
            minimum: -36000
            type: number
        - explode: false
          in: query
          name: camera.up
          schema:
            description: "Up vector of the camera. Default: +Y."
            items:
              format: double
              type: number
            maxItems: 3
            minItems: 3
            type: array
        - explode: false
          in: query
          name: lighting.ambient_occlusion
          schema:
            description: "Strength with which surfaces block the environment's light from each other. 1 approximates a path tracer, and 0 turns it off. Default: 1."
            format: double
            maximum: 2
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.bloom
          schema:
            description: "Strength of the bloom around pixels brighter than white. With the scanner or x-ray effect the default is 0.6. Default: 0."
            format: double
            maximum: 2
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.environment.asset
          schema:
            description: Asset ID returned by POST /assets.
            pattern: ^[0-9a-f]{64}$
            type: string
        - explode: false
          in: query
          name: lighting.environment.intensity
          schema:
            description: "Intensity multiplier for the environment. Default: 1."
            format: double
            maximum: 100
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.environment.preset
          schema:
            description: "Built-in environment. It also sets the defaults of the sun. Default: studio."
            enum:
              - studio
              - soft
              - dramatic
              - outdoor
              - sunset
              - uniform
              - none
            type: string
        - explode: false
          in: query
          name: lighting.environment.rotation
          schema:
            description: "Rotation around the +Y axis, in degrees. Default: 0; with follow_camera, the azimuth of the first camera minus 30."
            format: double
            maximum: 3600
            minimum: -3600
            type: number
        - explode: false
          in: query
          name: lighting.exposure
          schema:
            description: "Linear multiplier for all light, applied before tone mapping. Default: 1."
            format: double
            maximum: 1000
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.fill_light
          schema:
            description: "Fraction of the environment's light that passes through walls and roofs, in spite of ambient occlusion. Default: 0, or up to 1 if the camera is inside a room."
            format: double
            maximum: 1
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.follow_camera
          schema:
            description: "Whether the sun, the environment and punctual_lights turn with the camera's azimuth, so that every view and frame is lit like the first. Default: false."
            type: boolean
        - explode: false
          in: query
          name: lighting.ground_shadow.enabled
          schema:
            description: "Whether to draw the shadow. Default: true if ground_shadow is an object."
            type: boolean
        - explode: false
          in: query
          name: lighting.ground_shadow.opacity
          schema:
            description: "Multiplier for the opacity of the shadow. Default: 1."
            format: double
            maximum: 1
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.ground_shadow.softness
          schema:
            description: "How quickly the shadow blurs with the distance from the model. Default: 0.5."
            format: double
            maximum: 1
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.haze
          schema:
            description: "Density of fog that blends distant surfaces into the environment, as the optical depth along the diagonal of the scene's bounds. Default: 0."
            format: double
            maximum: 20
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.lights
          schema:
            description: "Intensity multiplier for the lights defined in the model; 0 disables them. Default: 1, or less if they would overexpose the image, as intensities in lux and candela do."
            format: double
            maximum: 1000
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.max_shadowed_lights
          schema:
            description: "Number of punctual lights that cast shadows: those of punctual_lights, and then the model's brightest. Default: 4."
            format: int64
            maximum: 16
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: lighting.shadows
          schema:
            description: "Whether the sun and the punctual lights cast shadows. Default: true."
            type: boolean
        - explode: false
          in: query
          name: lighting.sun.angular_radius
          schema:
            description: "Angular radius of the sun's disk, in degrees. Shadows soften with it, and with the distance from their caster. Default: 3, or 0 if ambient_occlusion is 0."
            format: double
            maximum: 15
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.sun.azimuth
          schema:
            description: "Angle around the Y axis, in degrees. At 0 the light comes from +Z, at 90 from +X. Default: 45 degrees to the right of the camera in the first frame."
            format: double
            maximum: 3600
            minimum: -3600
            type: number
        - explode: false
          in: query
          name: lighting.sun.color
          schema:
            description: "Color of the light, as sRGB #rrggbb. Default: #ffffff, or what the preset sets."
            pattern: ^#[0-9a-fA-F]{6}$
            type: string
        - explode: false
          in: query
          name: lighting.sun.elevation
          schema:
            description: "Angle above the horizontal plane, in degrees. Default: 50, or what the preset sets."
            format: double
            maximum: 90
            minimum: -90
            type: number
        - explode: false
          in: query
          name: lighting.sun.intensity
          schema:
            description: "Illuminance. At pi, a white surface that faces the sun has a linear value of 1. Default: what the preset sets, which is 1.2 for studio. With uniform, none or an image it is 0, or 2 if the azimuth, elevation or color is set."
            format: double
            maximum: 100
            minimum: 0
            type: number
        - explode: false
          in: query
          name: lighting.tone_map
          schema:
            description: "Tone mapping operator: Khronos PBR Neutral, ACES, AgX, or none, which clamps. With the scanner or x-ray effect the default is aces. Default: neutral."
            enum:
              - neutral
              - aces
              - agx
              - none
            type: string
        - explode: false
          in: query
          name: lighting.tone_map_unlit
          schema:
            description: "Whether tone mapping also applies to unlit materials, which otherwise show their base color exactly. Default: true if tone_map is set or an effect is on; otherwise false."
            type: boolean
        - explode: false
          in: query
          name: time
          schema:
            description: "Time of a still, or start time of a video, in seconds. Default: 0, the effect's default time, or for a video the first keyframe of its animation."
            format: double
            maximum: 86400
            minimum: 0
            type: number
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
            application/zip:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/gif:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/jpeg:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/webp:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/x-exr:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            video/mp4:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            video/webm:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: OK
          headers:
            Cache-Control:
              description: Whether and for how long the response may be cached.
              schema:
                type: string
            ETag:
              description: Identifies the content, for conditional requests.
              schema:
                type: string
            Glimpse-Warning:
              description: One for each input that was ignored or repaired. A streamed zip archive may add trailers.
              schema:
                type: string
            Server-Timing:
              description: The duration of each stage in milliseconds. A streamed zip archive has it as a trailer.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        "304":
          description: Not Modified
          headers:
            Cache-Control:
              description: Whether and for how long the response may be cached.
              schema:
                type: string
            ETag:
              description: Identifies the content, for conditional requests.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Render an asset. The name of a parameter is the dotted path of any field of a request
  /healthz:
    get:
      operationId: health
      responses:
        "200":
          content:
            text/plain: {}
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      summary: Check that the server is running
  /inspect:
    post:
      operationId: inspectFile
      parameters:
        - description: The model to describe, in a zip that contains several.
          in: query
          name: entry
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Asset"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Describe a model, a zip or an .hdr without storing it
  /jobs:
    get:
      operationId: listJobs
      parameters:
        - description: Return only jobs with this status. A page can then be short or empty and still have a next field.
          in: query
          name: status
          schema:
            enum:
              - queued
              - running
              - succeeded
              - failed
              - cancelled
            type: string
        - description: "Maximum number of items in the page. Default: 100."
          in: query
          name: limit
          schema:
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next field of the previous page.
          in: query
          name: after
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: List jobs, oldest first
    post:
      operationId: submitJob
      parameters:
        - description: Repeating a request with the same key returns the same job.
          in: header
          name: Idempotency-Key
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobRequest"
          multipart/form-data:
            schema:
              additionalProperties:
                contentMediaType: application/octet-stream
                description: A file that a model refers to, or that a file source names.
                format: binary
                type: string
              properties:
                request:
                  $ref: "#/components/schemas/JobRequest"
                scene:
                  contentMediaType: application/octet-stream
                  description: A model (.glb, .gltf, .obj, .stl, .ply or .3mf) or a .zip.
                  format: binary
                  type: string
              type: object
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Accepted"
          description: Accepted
          headers:
            Location:
              description: The path of the new resource.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Queue a render
  /jobs/{id}:
    delete:
      operationId: cancelJob
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        "204":
          description: The job had ended, and has been deleted
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Cancel a job that has not ended, or delete an ended job and its result
    get:
      operationId: getJob
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Get a job's status and progress
  /jobs/{id}/result:
    get:
      operationId: getResult
      parameters:
        - description: One range of bytes, as in bytes=1000-.
          in: header
          name: Range
          schema:
            type: string
        - description: The ETag of the file that Range refers to.
          in: header
          name: If-Range
          schema:
            type: string
        - description: The ETag of a copy that the client has.
          in: header
          name: If-None-Match
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
            application/zip:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/gif:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/jpeg:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/webp:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/x-exr:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            video/mp4:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            video/webm:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: OK
          headers:
            Accept-Ranges:
              description: Always bytes.
              schema:
                type: string
            Cache-Control:
              description: Whether and for how long the response may be cached.
              schema:
                type: string
            ETag:
              description: Identifies the content, for conditional requests.
              schema:
                type: string
            Glimpse-Warning:
              description: One for each input that was ignored or repaired. A streamed zip archive may add trailers.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        "206":
          content:
            "*/*":
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: Partial Content
          headers:
            Accept-Ranges:
              description: Always bytes.
              schema:
                type: string
            Cache-Control:
              description: Whether and for how long the response may be cached.
              schema:
                type: string
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            ETag:
              description: Identifies the content, for conditional requests.
              schema:
                type: string
            Glimpse-Warning:
              description: One for each input that was ignored or repaired. A streamed zip archive may add trailers.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        "304":
          description: Not Modified
          headers:
            Cache-Control:
              description: Whether and for how long the response may be cached.
              schema:
                type: string
            ETag:
              description: Identifies the content, for conditional requests.
              schema:
                type: string
            Glimpse-Warning:
              description: One for each input that was ignored or repaired. A streamed zip archive may add trailers.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Get a job's output file
  /metrics:
    get:
      operationId: metrics
      responses:
        "200":
          content:
            text/plain: {}
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      summary: Get the Prometheus metrics
  /openapi.yaml:
    get:
      operationId: spec
      responses:
        "200":
          content:
            application/yaml: {}
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      summary: Get this document
  /readyz:
    get:
      operationId: ready
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Readiness"
          description: OK
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        "503":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Readiness"
          description: Service Unavailable
          headers:
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      summary: Get the status of the workers. The response is 503 if none is ready
  /render:
    post:
      operationId: render
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Request"
          multipart/form-data:
            schema:
              additionalProperties:
                contentMediaType: application/octet-stream
                description: A file that a model refers to, or that a file source names.
                format: binary
                type: string
              properties:
                request:
                  $ref: "#/components/schemas/Request"
                scene:
                  contentMediaType: application/octet-stream
                  description: A model (.glb, .gltf, .obj, .stl, .ply or .3mf) or a .zip.
                  format: binary
                  type: string
              type: object
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
            application/zip:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/gif:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/jpeg:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/webp:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/x-exr:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            video/mp4:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            video/webm:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: OK
          headers:
            Glimpse-Warning:
              description: One for each input that was ignored or repaired. A streamed zip archive may add trailers.
              schema:
                type: string
            Server-Timing:
              description: The duration of each stage in milliseconds. A streamed zip archive has it as a trailer.
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: An error
          headers:
            Content-Range:
              description: The position of the body in the file, and the file's size.
              schema:
                type: string
            Retry-After:
              description: "With 429 and 503: the seconds to wait before repeating the request."
              schema:
                type: string
            WWW-Authenticate:
              description: "With 401: always Bearer."
              schema:
                type: string
            X-Request-Id:
              description: Identifies the request in the server's log. It repeats the request's header if that is valid.
              schema:
                type: string
      security:
        - key: []
        - {}
      summary: Render a request and return the file
webhooks:
  jobEnded:
    post:
      operationId: jobEnded
      parameters:
        - description: Identifies the event. It is the same in a repeated call.
          in: header
          name: webhook-id
          required: true
          schema:
            type: string
        - description: The time of the call, in Unix seconds.
          in: header
          name: webhook-timestamp
          required: true
          schema:
            type: string
        - description: v1, followed by the base64 HMAC-SHA256 of ID.TIMESTAMP.BODY.
          in: header
          name: webhook-signature
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Event"
        required: true
      responses:
        2XX:
          description: Received
        "410":
          description: Stops the retries
        default:
          description: Causes a retry, no earlier than Retry-After
      summary: A job has ended. The request is signed as Standard Webhooks specifies
