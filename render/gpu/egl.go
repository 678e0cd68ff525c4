package gpu

/*
#cgo pkg-config: egl
#define EGL_NO_X11
#include <stdlib.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

static int listDevices(EGLDeviceEXT *devices, int capacity) {
	PFNEGLQUERYDEVICESEXTPROC query = (void *)eglGetProcAddress("eglQueryDevicesEXT");
	EGLint count = 0;
	return query && query(capacity, devices, &count) ? count : 0;
}

static const char *getDeviceString(EGLDeviceEXT device, EGLint name) {
	return ((PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT"))(device, name);
}

static int getDeviceUUID(EGLDeviceEXT device, unsigned char *uuid) {
	PFNEGLQUERYDEVICEBINARYEXTPROC query = (void *)eglGetProcAddress("eglQueryDeviceBinaryEXT");
	EGLint size;
	return query && query(device, EGL_DEVICE_UUID_EXT, 16, uuid, &size);
}

static EGLContext createContext(EGLDeviceEXT device, int debug, EGLContext shared, EGLDisplay *display) {
	EGLint attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		EGL_CONTEXT_OPENGL_DEBUG, debug,
		EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
		EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE,
		EGL_NONE};
	*display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
	if (!eglInitialize(*display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return NULL;
	EGLContext context = eglCreateContext(*display, EGL_NO_CONFIG_KHR, shared, attributes);
	if (!context) {
		// Robust access, the last attribute, makes a fetch out of range harmless. A driver need not offer it.
		attributes[sizeof attributes / sizeof *attributes - 3] = EGL_NONE;
		context = eglCreateContext(*display, EGL_NO_CONFIG_KHR, shared, attributes);
	}
	return context && eglMakeCurrent(*display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ? context : NULL;
}

// The display stays initialized, because other contexts of this process may share it.
static void destroyContext(EGLDisplay display, EGLContext context) {
	eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	eglDestroyContext(display, context);
	eglReleaseThread();
}
*/
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

const maxDevices = 64

// Device is an EGL device.
type Device struct {
	Index    int
	Name     string
	UUID     string // in the format of nvidia-smi; empty if the driver has none
	Software bool
}

func listDeviceHandles() []C.EGLDeviceEXT {
	handles := make([]C.EGLDeviceEXT, maxDevices)
	count := C.listDevices(unsafe.SliceData(handles), maxDevices)
	return handles[:count]
}

// Devices lists the EGL devices without creating a context.
func Devices() ([]Device, error) {
	var devices []Device
	for index, handle := range listDeviceHandles() {
		devices = append(devices, describeDevice(index, handle))
	}
	if len(devices) == 0 {
		return nil, errors.New(
			"EGL lists no device: install the NVIDIA driver's EGL library, or libegl-mesa0 and libgl1-mesa-dri")
	}
	return devices, nil
}

func describeDevice(index int, handle C.EGLDeviceEXT) Device {
	getString := func(name C.EGLint) string { return C.GoString(C.getDeviceString(handle, name)) }
	extensions := strings.Fields(getString(C.EGL_EXTENSIONS))
	device := Device{
		Index:    index,
		Name:     getString(C.EGL_RENDERER_EXT),
		Software: slices.Contains(extensions, "EGL_MESA_device_software"),
	}
	switch {
	case device.Software:
		device.Name = "Mesa software renderer"
	case device.Name == "":
		device.Name = getString(C.EGL_DRM_DEVICE_FILE_EXT)
	}

	var uuid [16]byte
	hasUUID := slices.Contains(extensions, "EGL_EXT_device_persistent_id")
	if hasUUID && C.getDeviceUUID(handle, (*C.uchar)(&uuid[0])) != 0 {
		device.UUID = fmt.Sprintf("GPU-%x-%x-%x-%x-%x", uuid[:4], uuid[4:6], uuid[6:8], uuid[8:10], uuid[10:])
	}
	return device
}

// BestDevice returns the first GPU, or the software renderer if there is no GPU.
func BestDevice() (Device, error) {
	devices, err := Devices()
	if err != nil {
		return Device{}, err
	}
	for _, device := range devices {
		if !device.Software {
			return device, nil
		}
	}
	return devices[0], nil
}

// eglContext is the handle of a context.
type eglContext struct {
	display C.EGLDisplay
	context C.EGLContext
}

// destroy must be called on the thread on which the context is current.
func (c eglContext) destroy() { C.destroyContext(c.display, c.context) }

// createEGLContext creates an OpenGL 4.5 core context and makes it current on the calling thread. It shares its objects
// with shared, unless that is the zero value.
func createEGLContext(device Device, debug bool, shared eglContext) (eglContext, error) {
	handles := listDeviceHandles()
	if device.Index < 0 || device.Index >= len(handles) {
		return eglContext{}, fmt.Errorf("no EGL device %d: the device count is %d", device.Index, len(handles))
	}

	var debugFlag C.int
	if debug {
		debugFlag = 1
	}
	display := new(C.EGLDisplay)
	context := C.createContext(handles[device.Index], debugFlag, shared.context, display)
	if context == nil {
		return eglContext{}, fmt.Errorf("cannot create an OpenGL 4.5 core context on EGL device %d (%s): EGL error %#x",
			device.Index, device.Name, C.eglGetError())
	}
	return eglContext{display: *display, context: context}, nil
}

func getProcAddress(name string) unsafe.Pointer {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	return unsafe.Pointer(C.eglGetProcAddress(cName))
}
